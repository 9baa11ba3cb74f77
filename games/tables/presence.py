"""When each seat's owner was last at their table."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.tables.models import Seat

_WRITE_EVERY = timedelta(seconds=5)
CONNECTED_WITHIN = timedelta(seconds=12)  # an open page is always noted more often than this


def note_presence(pairs: Iterable[tuple[str, int]]) -> None:
    """Record that these (table id, player id) pairs are here now."""
    here = set(pairs)
    now = timezone.now()
    stale = Seat.objects.filter(
        Q(seen_at=None) | Q(seen_at__lt=now - _WRITE_EVERY), table_id__in={table_id for table_id, _ in here}
    )
    if seat_ids := [pk for pk, *pair in stale.values_list("pk", "table_id", "player_id") if tuple(pair) in here]:
        Seat.objects.filter(pk__in=seat_ids).update(seen_at=now)
