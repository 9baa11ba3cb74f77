"""Taking tickets out of the queue, and what that does to partners and ready checks. Callers hold the queue's lock."""

from collections.abc import Collection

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
