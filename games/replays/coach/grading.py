"""Turning a finished review into each person's grade and drills."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from games.engine import parse_action
from games.replays.coach.habits import habit_of
from games.replays.models import Drill, Grade
from games.replays.review.findings import Finding, accuracy, made_by, mistakes
from games.replays.timeline import Moment
from games.tables.models import Seat

DRILLS_A_GAME = 5


def gradable_seats() -> QuerySet[Seat]:
    """With a move taken back, or the deals seen beforehand, a game says little of how someone plays."""
    return Seat.objects.filter(
        player__isnull=False, player__deleted_at=None, table__assisted=False, table__practice=False
    )


def grade(table_id: str, moments: Sequence[Moment], findings: Sequence[Finding]) -> None:
    for seat in gradable_seats().filter(table=table_id, grade=None):
        own = made_by(moments, findings, seat.number)
        habits = defaultdict(list)
        for finding in own:
            if finding.reason and (made := moments[finding.at].action):
                habits[habit_of(finding.reason, made, parse_action(finding.better)).value].append(finding.gain)
        graded = Grade.objects.create(seat=seat, habits=habits, **accuracy(moments, own)._asdict())
        missed = [finding for finding in mistakes(own) if finding.answers][:DRILLS_A_GAME]
        Drill.objects.bulk_create(Drill(grade=graded, at=finding.at, cost=finding.gain) for finding in missed)
