"""How one attempt did, and the text in which to share that."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _, ngettext

from games.tables.storage.secrecy import may_replay
from games.tables.wording.rules import BOT_LEVELS
from games.venue.branding import site_name
from leagues.daily.models import Attempt
from leagues.daily.scores import Finisher, Score, score_against

_SQUARES = {"top": "🟩", "middle": "🟨", "bottom": "🟥", "unplayed": "⬜"}


class Mark(NamedTuple):
    name: Any
    percentage: float
    lead: float  # the player's, over it


class Result(NamedTuple):
    attempt: Attempt
    score: Score
    marks: list[Mark]
    others: int  # people

    @property
    def awaits_bots(self) -> bool:
        return self.attempt.deal.closed_at is None and len(self.marks) < len(BOT_LEVELS)

    @property
    def has_replay(self) -> bool:
        return may_replay(self.attempt.table, self.attempt.player_id)

    @property
    def beaten(self) -> int:
        return sum(mark.lead > 0 for mark in self.marks)


def result_of(attempt: Attempt | None, field: Sequence[Finisher]) -> Result | None:
    if attempt is None or attempt.margins is None:
        return None
    score, bots = score_against(attempt, field), {entry.bot: entry.score.percentage for entry in field if entry.bot}
    marks = [
        Mark(name, bots[level], score.percentage - bots[level]) for level, name in BOT_LEVELS.items() if level in bots
    ]
    return Result(attempt, score, marks, sum(entry.player_id not in (None, attempt.player_id) for entry in field))


def third_of(share: float | None) -> str:
    if share is None:
        return "unplayed"
    return "top" if share > 200 / 3 else "bottom" if share < 100 / 3 else "middle"


def text_to_share(result: Result, streak: int) -> str:
    """It goes to people who have yet to play, so it has no card, bid or score."""
    day = date_format(result.attempt.deal_id, "F j")
    lines = [
        _("%(site)s daily deal, %(day)s") % {"site": site_name(), "day": day},
        "".join(_SQUARES[third_of(share)] for share in result.score.by_hand),
    ]
    if streak:
        lines.append(ngettext("Streak: %(days)d day", "Streak: %(days)d days", streak) % {"days": streak})
    return "\n".join(lines)
