"""What running out of time, or being away, does to a seat and its table. `timing/clocks.py` has the times."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from games.engine import LOOK
from games.live.refusals import Refused
from games.tables.models import LIVE, By, Kind, Move, Seat, Status, Table, Uptime
from games.tables.seats.leaving import close_deserted, hand_to_bot, has_begun
from games.tables.seats.presence import CONNECTED_WITHIN
from games.tables.state import MoveEntry
from games.tables.storage.store import Draft, change
from games.tables.terms import Leaving, kinds_where
from games.tables.timing.clocks import (
    AWAY,
    DESERTED_PLAYING,
    DESERTED_WAITING,
    TIMEOUTS_IN_A_ROW,
    clock_began,
    has_timed_out,
    is_gathering,
)
from games.tables.timing.uptime import uptime


def restart_interrupted_clock(draft: Draft, up: Uptime) -> None:
    began = clock_began(draft.state)
    if began and (began < up.since or (has_timed_out(draft.state, up) and is_gathering(draft.state, up))):
        draft.add(MoveEntry(Kind.CLOCK, seat=draft.state.to_act))


def abort_if_never_came(draft: Draft, turn: int, up: Uptime) -> None:
    """Someone who closed a rated table before seeing a card has gone; a bot must not bid them into the game."""
    state, seat = draft.state, draft.state.to_act
    if state.terms.leaving is Leaving.LOSES and state.turn == turn and seat is not None and not has_begun(state, seat):
        connected = Seat.objects.filter(table_id=state.id, number=seat, seen_at__gt=up.until - CONNECTED_WITHIN)
        if not connected.exists():
            hand_to_bot(draft, seat, By.CLOCK)


def hold_seat_if_idle(draft: Draft, seat: int) -> None:
    """After repeated timeouts a bot takes the seat, so that the others need not wait out every turn."""
    own = Move.objects.filter(table_id=draft.state.id, seat=seat, kind__in=(Kind.ACTION, Kind.UNDO, Kind.SEAT))
    latest = (
        own.exclude(by=By.CLOCK, text=str(LOOK))
        .exclude(by=By.SITE)
        .order_by("-number")
        .values_list("kind", "by")[:TIMEOUTS_IN_A_ROW]
    )
    timed_out = list(latest) == [(Kind.ACTION, By.CLOCK)] * TIMEOUTS_IN_A_ROW
    if timed_out and draft.state.status == Status.PLAYING and draft.state.seats[seat].is_present:
        hand_to_bot(draft, seat, By.CLOCK)


def mind_absences() -> None:
    """Give bots the seats of people who are away, and close the tables that everyone has left."""
    up = uptime()
    if up.until - up.since < AWAY:
        return  # after an outage, everyone has the full time to come back
    for table_id in set(_away_seats(up.until - AWAY).values_list("table_id", flat=True)):
        _try(table_id, partial(_hold_away_seats, cutoff=up.until - AWAY))
    for table_id in _deserted(up.until).values_list("pk", flat=True):
        _try(table_id, partial(_close_if_deserted, now=up.until))


def gone_since(cutoff: datetime) -> QuerySet[Seat]:
    """People in live games whose page has been closed, or whose seat a bot has held, ever since then."""
    changes = Move.objects.filter(table=OuterRef("table"), seat=OuterRef("number"), kind=Kind.SEAT, at__gte=cutoff)
    is_unseen = (Q(seen_at__lt=cutoff) | Q(seen_at=None)) & ~Exists(changes.filter(text=""))
    is_held = ~Q(bot="") & ~Exists(changes)
    return Seat.objects.filter(is_unseen | is_held, player__isnull=False, table__status=Status.PLAYING)


def _try(table_id: str, decide: Callable[[Draft], None]) -> None:
    with suppress(Refused):
        change(table_id, decide)


def _away_seats(cutoff: datetime) -> QuerySet[Seat]:
    """People who are keeping someone waiting. Alone with bots in an unrated game, you may take as long as you like."""
    people = Seat.objects.filter(bot="", player__isnull=False)
    company = people.filter(table=OuterRef("table"), seen_at__gte=cutoff)
    return people.filter(
        Q(seen_at__lt=cutoff) | Q(seen_at=None),
        Q(table__kind__in=kinds_where(Leaving.LOSES)) | Exists(company),
        ~Exists(_sittings(cutoff).filter(table=OuterRef("table"), seat=OuterRef("number"))),
        table__status=Status.PLAYING,
        table__started_at__lt=cutoff,
    )


def _sittings(since: datetime) -> QuerySet[Move]:
    """Someone who has just sat down, or taken their seat back, is there though their page has not yet been seen."""
    return Move.objects.filter(kind=Kind.SEAT, player__isnull=False, text="", at__gte=since)


def _hold_away_seats(draft: Draft, cutoff: datetime) -> None:
    for seat in _away_seats(cutoff).filter(table_id=draft.state.id).values_list("number", flat=True):
        if not draft.state.is_over and draft.state.seats[seat].is_present:
            hand_to_bot(draft, seat, By.CLOCK)


def _deserted(now: datetime) -> QuerySet[Table]:
    def idle_for(limit: timedelta) -> Q:
        unseen = Q(created_at__lt=now - limit) & (Q(last_seen__lt=now - limit) | Q(last_seen=None))
        return unseen & ~Q(Exists(_sittings(now - limit).filter(table=OuterRef("pk"))))

    live = Table.objects.filter(status__in=LIVE).exclude(kind__in=kinds_where(Leaving.WAITS, Leaving.GOES_ON))
    return live.annotate(last_seen=Max("seats__seen_at")).filter(
        (Q(status=Status.WAITING) & idle_for(DESERTED_WAITING))
        | (Q(kind__in=kinds_where(Leaving.LOSES)) & idle_for(AWAY))
        | idle_for(DESERTED_PLAYING)
    )


def _close_if_deserted(draft: Draft, now: datetime) -> None:
    if _deserted(now).filter(pk=draft.state.id).exists():
        close_deserted(draft)
