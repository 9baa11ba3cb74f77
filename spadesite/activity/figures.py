"""What each figure is called, what it means, and how a period of it is summed up."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Summary(NamedTuple):
    label: StrOrPromise
    of: Callable[[Sequence[float]], float]
    whole_days: bool = False  # a day that has just begun would drag it down


class Figure(NamedTuple):
    column: str  # of `Day`
    title: StrOrPromise
    meaning: StrOrPromise
    summary: Summary
    in_seconds: bool = False

    def written(self, value: float | None) -> str:
        if value is None:
            return "–"
        value = round(value, 1 if value < 100 else 0)
        number = number_format(value, 0 if value == int(value) else 1, force_grouping=True)
        return _("%(seconds)s s") % {"seconds": number} if self.in_seconds else number


_TOTAL, _AVERAGE, _HIGHEST = (
    Summary(_("in all"), sum),
    Summary(_("on an average day"), fmean, whole_days=True),
    Summary(_("at most"), max),
)

FIGURES = (
    Figure("players", _("Players"), _("Members and guests who finished a game that day."), _AVERAGE),
    Figure("returns", _("Returns"), _("Players who had also finished a game on an earlier day."), _AVERAGE),
    Figure("sign_ups", _("Sign-ups"), _("Accounts made, even if deleted since. Guests are left out."), _TOTAL),
    Figure("games", _("Games"), _("Games finished with at least one person seated."), _TOTAL),
    Figure("queue_wait", _("Queue wait"), _("The median wait of those who got a rated game."), _AVERAGE, True),
    Figure("gave_up", _("Left the queue"), _("Waits for a rated game that ended without one."), _TOTAL),
    Figure("bot_lag", _("Bot lag"), _("The longest that a bot's turn, a deal or a clock was overdue."), _HIGHEST, True),
    Figure("mail", _("Waiting mail"), _("The most e-mails waiting to be sent at one time."), _HIGHEST),
    Figure("reports", _("Open reports"), _("The most reports waiting for staff at one time."), _HIGHEST),
)
