"""When each seat's owner was last at their table."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.tables.models import Kind, Move, Seat

_WRITE_EVERY = timedelta(seconds=5)
CONNECTED_WITHIN = timedelta(seconds=12)  # an open page is always noted more often than this


def note_presence(pairs: Iterable[tuple[str, int]], watched: Iterable[str] = ()) -> dict[str, frozenset[int]]:
    """Record that these (table id, player id) pairs are here now.

    Returns the seats of those who are not, at their tables and at the `watched` ones.
    """
    here = set(pairs)
    now = timezone.now()
    stale = Seat.objects.filter(
        Q(seen_at=None) | Q(seen_at__lt=now - _WRITE_EVERY),
        table_id__in={table_id for table_id, _ in here}.union(watched),
        player__isnull=False,
    )
    seat_ids, absent = [], defaultdict(set)
    for pk, table_id, player_id, number, seen_at in stale.values_list(
        "pk", "table_id", "player_id", "number", "seen_at"
    ):
        if (table_id, player_id) in here:
            seat_ids.append(pk)
        elif seen_at is None or seen_at < now - CONNECTED_WITHIN:
            absent[table_id].add(number)
    if seat_ids:
        Seat.objects.filter(pk__in=seat_ids).update(seen_at=now)
    if absent:  # someone who has just sat down is there, though no page has been seen
        sittings = Move.objects.filter(table__in=absent, kind=Kind.SEAT, text="", at__gte=now - CONNECTED_WITHIN)
        for table_id, seat in sittings.values_list("table_id", "seat"):
            absent[table_id].discard(seat)
    return {table_id: frozenset(numbers) for table_id, numbers in absent.items() if numbers}


def absent_seats(table_id: str) -> frozenset[int]:
    """Those of people with no page open."""
    return note_presence([], [table_id]).get(table_id, frozenset())
