"""The turn clock, and how long people may be away. `seats/absences.py` acts on both."""

from datetime import datetime, timedelta

from django.conf import settings

from games.tables.models import Seat, Uptime
from games.tables.state import TableState

TIMEOUTS_IN_A_ROW = 2
AWAY = timedelta(minutes=3)
DESERTED_WAITING = timedelta(minutes=30)
DESERTED_PLAYING = timedelta(hours=24)


def clock_began(state: TableState) -> datetime | None:
    return state.due_at - timedelta(seconds=state.clock) if state.due_at and state.on_the_clock else None


def has_timed_out(state: TableState, up: Uptime) -> bool:
    """Only if the site was reachable for the whole of the turn."""
    began = clock_began(state)
    return began is not None and state.due_at is not None and up.since <= began and state.due_at <= up.until


def is_finding_the_way_back(state: TableState, seat: int, up: Uptime) -> bool:
    """Whether an outage cut this person off, and they still have time to return before their clock counts."""
    if state.started_at is None or not state.started_at < up.since > up.until - AWAY:
        return False
    return Seat.objects.filter(table_id=state.id, number=seat, seen_at__lt=up.since).exists()


def is_gathering(state: TableState, up: Uptime) -> bool:
    """Whether people who were called to the table may still be on their way."""
    grace = timedelta(seconds=settings.GRACE_SECONDS)
    return state.terms.summons and state.started_at is not None and up.until < state.started_at + grace
