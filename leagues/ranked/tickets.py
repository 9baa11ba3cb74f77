"""The queue's lock, and taking tickets out under it: what that does to partners and ready checks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils import timezone

from leagues.ranked.models import Cause, Dropout, ReadyCheck, Ticket


def drop(player_ids: Collection[int], cause: Cause | None, partners_cause: Cause | None) -> None:
    """Remove these players' tickets and their partners'. Each is told the cause, if there is one."""
    tickets = list(Ticket.objects.filter(player__in=player_ids))
    causes = {ticket.partner_id: partners_cause for ticket in tickets if ticket.partner_id}
    causes |= {ticket.player_id: cause for ticket in tickets}
    Ticket.objects.filter(player__in=causes).delete()
    Dropout.objects.filter(player__in=causes).delete()
    now = timezone.now()
    Dropout.objects.bulk_create(Dropout(player_id=pk, cause=told, at=now) for pk, told in causes.items() if told)
    call_off({ticket.ready_check_id for ticket in tickets if ticket.ready_check_id})


def call_off(check_ids: Collection[int]) -> None:
    """Whoever is still in these ready checks goes back to the queue, at its front."""
    tickets = Ticket.objects.filter(ready_check__in=check_ids)
    tickets.exclude(ready_check__bot="").delete()  # a pair that asked for bots was not queueing
    tickets.update(ready_check=None, seat=None, accepted=False, at_front=True)
    ReadyCheck.objects.filter(pk__in=check_ids).delete()


_KEY = int.from_bytes(b"ranked")


@contextmanager
def queue_lock() -> Iterator[None]:
    """A change can touch four players' rows, found through one another. One lock leaves no order to get wrong."""
    with transaction.atomic():  # on SQLite this already shuts other writers out
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_KEY])
        yield
