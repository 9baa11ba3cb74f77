"""Reading many tables at once, for lists."""

from django.db.models import Prefetch, QuerySet

from games.tables.models import Seat, Table
from games.tables.state import TableState
from games.tables.storage.codec import state_of


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def states_of(tables: QuerySet[Table]) -> list[TableState]:
    """For lists. A move may land between its two queries, so act on `store.load` and not on these."""
    return [state_of(table, table.seats.all()) for table in with_seats(tables)]
