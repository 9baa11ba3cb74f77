"""What the passing of time does to people: turn clocks, absences and deserted tables."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from games.engine.actions import LOOK
from games.live.refusals import Refused
from games.tables.leaving import close_deserted, go, has_begun
from games.tables.models import By, Kind, Move, Seat, Status, Table, Uptime
from games.tables.presence import CONNECTED_WITHIN
from games.tables.state import Entry, TableState
from games.tables.store import Draft, change
from games.tables.uptime import uptime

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


def restart_interrupted_clock(draft: Draft, up: Uptime) -> None:
    began = clock_began(draft.state)
    if began and began < up.since:
        draft.add(Entry(Kind.CLOCK, seat=draft.state.to_act))


def abort_if_never_came(draft: Draft, turn: int, up: Uptime) -> None:
    """Someone who closed a rated table before seeing a card has gone; a bot must not bid them into the game."""
    state, seat = draft.state, draft.state.to_act
    if state.rated and state.turn == turn and seat is not None and not has_begun(state, seat):
        connected = Seat.objects.filter(table_id=state.id, number=seat, seen_at__gt=up.until - CONNECTED_WITHIN)
        if not connected.exists():
            go(draft, seat, By.CLOCK)


def hold_seat_if_idle(draft: Draft, seat: int) -> None:
    """After repeated timeouts a bot takes the seat, so that the others need not wait out every turn."""
    own = Move.objects.filter(table_id=draft.state.id, seat=seat, kind__in=(Kind.ACTION, Kind.SEAT))
    latest = (
        own.exclude(by=By.CLOCK, text=str(LOOK))
        .exclude(by=By.SITE)
        .order_by("-number")
        .values_list("kind", "by")[:TIMEOUTS_IN_A_ROW]
    )
    timed_out = list(latest) == [(Kind.ACTION, By.CLOCK)] * TIMEOUTS_IN_A_ROW
    if timed_out and draft.state.status == Status.PLAYING and draft.state.seats[seat].is_present:
        go(draft, seat, By.CLOCK)


def mind_absences() -> None:
    """Give bots the seats of people who are away, and close the tables that everyone has left."""
    up = uptime()
    if up.until - up.since < AWAY:
        return  # after an outage, everyone has the full time to come back
    for table_id in set(_away_seats(up.until - AWAY).values_list("table_id", flat=True)):
        _try(table_id, partial(_hold_away_seats, cutoff=up.until - AWAY))
    for table_id in _deserted(up.until).values_list("pk", flat=True):
        _try(table_id, partial(_close_if_deserted, now=up.until))


def _try(table_id: str, decide: Callable[[Draft], None]) -> None:
    with suppress(Refused):
        change(table_id, decide)


def _away_seats(cutoff: datetime) -> QuerySet[Seat]:
    """People who are keeping someone waiting. Alone with bots in an unrated game, you may take as long as you like."""
    people = Seat.objects.filter(bot="", player__isnull=False)
    company = people.filter(table=OuterRef("table"), seen_at__gte=cutoff)
    return people.filter(
        Q(seen_at__lt=cutoff) | Q(seen_at=None),
        Q(table__rated=True) | Exists(company),
        table__status=Status.PLAYING,
        table__started_at__lt=cutoff,
    )


def _hold_away_seats(draft: Draft, cutoff: datetime) -> None:
    for seat in _away_seats(cutoff).filter(table_id=draft.state.id).values_list("number", flat=True):
        if not draft.state.is_over and draft.state.seats[seat].is_present:
            go(draft, seat, By.CLOCK)


def _deserted(now: datetime) -> QuerySet[Table]:
    def idle_for(limit: timedelta) -> Q:
        return Q(created_at__lt=now - limit) & (Q(last_seen__lt=now - limit) | Q(last_seen=None))

    live = Table.objects.filter(status__in=(Status.WAITING, Status.PLAYING), resumable=False)
    return live.annotate(last_seen=Max("seats__seen_at")).filter(
        (Q(status=Status.WAITING) & idle_for(DESERTED_WAITING))
        | (Q(rated=True) & idle_for(AWAY))
        | idle_for(DESERTED_PLAYING)
    )


def _close_if_deserted(draft: Draft, now: datetime) -> None:
    if _deserted(now).filter(pk=draft.state.id).exists():
        close_deserted(draft)
