"""Reminders of fixtures, each sent once."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.mentions import marks
from leagues.seasons.changes import tell_fixture
from leagues.seasons.models import Fixture, Outcome, RoundStatus
from leagues.seasons.queries import named_fixtures
from leagues.seasons.schedule.arranging import tell_time
from leagues.seasons.times import day_in_words

# What `Fixture.reminded` holds.
_NO_TIME_YET, _DAY_BEFORE, _HOUR_BEFORE = 1, 2, 3


def send_reminders() -> None:
    now = timezone.now()
    unplayed = named_fixtures().filter(round__status=RoundStatus.OPEN, outcome=Outcome.PENDING, table=None)
    soon = Q(agreed_at__range=(now, now + timedelta(days=1)), reminded__lt=_HOUR_BEFORE)
    unarranged = Q(agreed_at=None, round__play_by__lte=now.date() + timedelta(days=3), reminded__lt=_NO_TIME_YET)
    for fixture in unplayed.filter(soon | unarranged):
        with transaction.atomic():
            if fixture.agreed_at:
                if _claim(fixture, _HOUR_BEFORE if fixture.agreed_at - now <= timedelta(hours=1) else _DAY_BEFORE):
                    tell_time(fixture, _("%(fixture)s is at %(time)s. Check in on its page."), fixture.agreed_at)
            elif now < fixture.round.deadline <= now + timedelta(days=2) and _claim(fixture, _NO_TIME_YET):
                text = _("%(fixture)s has no agreed time yet, and has to be played by %(date)s.")
                text %= marks({"fixture": fixture, "date": day_in_words(fixture.round.play_by)})
                tell_fixture(fixture, text, email=True)


def _claim(fixture: Fixture, reminder: int) -> bool:
    due = Fixture.objects.filter(pk=fixture.pk, revision=fixture.revision, reminded__lt=reminder)
    return bool(due.update(reminded=reminder))
