"""The queue's lock, and taking tickets out under it: what that does to partners and ready checks."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.venue import maintenance
from leagues.ranked.models import Cause, Dropout, ReadyCheck, Ticket, Wait

NOT_QUEUEING = Q(ready_check__is_challenge=True) | Q(ready_check__bot__gt="")  # tickets for a ready check alone
_GAVE_UP_AFTER = timedelta(minutes=1)  # to leave sooner is to change one's mind


def drop(player_ids: Collection[int], cause: Cause | None, partners_cause: Cause | None) -> None:
    """Remove these players' tickets and their partners'. Each is told the cause, if there is one."""
    tickets = list(Ticket.objects.filter(player__in=player_ids).select_related("ready_check"))
    causes = {ticket.partner_id: partners_cause for ticket in tickets if ticket.partner_id}
    causes |= {ticket.player_id: cause for ticket in tickets}
    for ticket in tickets:
        if ticket.ready_check and ticket.ready_check.is_challenge:  # the other causes speak of the queue
            causes |= {pk: Cause.CALLED_OFF for pk in (ticket.player_id, ticket.partner_id) if pk and causes[pk]}
    going, now = Ticket.objects.filter(player__in=causes), timezone.now()
    if causes:
        note_waits(going.filter(ready_check=None, queued_at__lte=now - _GAVE_UP_AFTER), now, got_a_game=False)
    going.delete()
    _tell_why(causes)
    call_off({ticket.ready_check_id for ticket in tickets if ticket.ready_check_id})


def call_off(check_ids: Collection[int], challengers_cause: Cause = Cause.CALLED_OFF) -> None:
    """Whoever is still in these ready checks goes back to the queue, at its front."""
    tickets = Ticket.objects.filter(ready_check__in=check_ids)
    challengers = tickets.filter(ready_check__is_challenge=True).values_list("pk", flat=True)
    _tell_why(dict.fromkeys(challengers, challengers_cause))
    tickets.filter(NOT_QUEUEING).delete()
    tickets.update(ready_check=None, seat=None, accepted=False, at_front=True)
    ReadyCheck.objects.filter(pk__in=check_ids).delete()


def note_waits(tickets: Iterable[Ticket], until: datetime, got_a_game: bool) -> None:
    Wait.objects.bulk_create(
        Wait(
            rule_set_id=ticket.rule_set_id,
            paired=ticket.partner_id is not None,
            seconds=max(0, round((until - ticket.queued_at).total_seconds())),
            got_a_game=got_a_game,
        )
        for ticket in tickets
        if not maintenance.was_on_since(ticket.queued_at)  # which says nothing of how busy the queue is
    )


def _tell_why(causes: Mapping[int, Cause | None]) -> None:
    Dropout.objects.filter(player__in=causes).delete()
    Dropout.objects.bulk_create(Dropout(player_id=pk, cause=told) for pk, told in causes.items() if told)


_KEY = int.from_bytes(b"ranked")


@contextmanager
def queue_lock() -> Iterator[None]:
    """A change can touch four players' rows, found through one another. One lock leaves no order to get wrong."""
    with transaction.atomic():  # on SQLite this already shuts other writers out
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_KEY])
        yield
