"""The queue's periodic work: drop those who are not there, and offer games to those who are."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from games.players.accounts.blocks import blocked_pairs
from games.tables.timing.uptime import uptime
from games.venue import maintenance
from leagues.ranked.activity import WAITS_KEPT
from leagues.ranked.matching import Match, Party, find_matches
from leagues.ranked.models import Cause, Dropout, Partnership, ReadyCheck, Ticket, Wait
from leagues.ranked.tickets import call_off, drop, queue_lock
from leagues.ratings.ledger import ratings_of
from leagues.ratings.models import Pool

READY_WITHIN = timedelta(seconds=20)
CHALLENGE_READY_WITHIN = timedelta(seconds=60)  # its players were not waiting to be called
PRESENT_WITHIN = timedelta(seconds=8)  # an open page is always noted more often than this
GONE_AFTER = timedelta(seconds=30)
MESSAGES_LAST = timedelta(minutes=30)
INVITATIONS_LAST = timedelta(days=1)


def run_queue() -> None:
    """Any number of these may run at once."""
    if not Ticket.objects.exists():
        return
    if is_held := maintenance.is_on():
        with queue_lock():  # first, or those whose answer was refused would be dropped as silent
            call_off(list(ReadyCheck.objects.values_list("pk", flat=True)), Cause.MAINTENANCE)
    drop_absentees()
    if not is_held:
        offer_games()


def drop_absentees() -> None:
    up = uptime()
    with queue_lock():
        drop(list(Ticket.objects.filter(rule_set__is_open=False).values_list("pk", flat=True)), Cause.CLOSED, None)

        # A ready check that an outage cut into starts again, for those who had accepted too: they may have gone.
        interrupted = ReadyCheck.objects.filter(opened_at__lt=up.since)
        Ticket.objects.filter(ready_check__in=interrupted).update(accepted=False)
        interrupted.update(opened_at=max(up.since, timezone.now()))
        silent = Ticket.objects.filter(
            Q(ready_check__opened_at__lte=up.until - READY_WITHIN, ready_check__is_challenge=False)
            | Q(ready_check__opened_at__lte=up.until - CHALLENGE_READY_WITHIN),
            accepted=False,
        )
        drop(list(silent.values_list("pk", flat=True)), Cause.SILENT, Cause.PARTNER_AWAY)

        if up.until - up.since >= GONE_AFTER:  # after an outage, everyone has the full time to come back
            waiting = Ticket.objects.filter(ready_check=None).alias(last=Coalesce(F("seen_at"), F("queued_at")))
            gone = waiting.filter(last__lt=up.until - GONE_AFTER)
            drop(list(gone.values_list("pk", flat=True)), Cause.AWAY, Cause.PARTNER_AWAY)


def offer_games() -> None:
    """Matching holds no lock. Each match is checked against the tickets as they then are, and may come to nothing."""
    now = timezone.now()
    queues: dict[tuple[int, Pool], dict[int, Ticket]] = defaultdict(dict)
    for ticket in Ticket.objects.filter(ready_check=None, seen_at__gt=now - PRESENT_WITHIN):
        queues[ticket.rule_set_id, Pool.PAIRS if ticket.partner_id else Pool.PEOPLE][ticket.player_id] = ticket
    for (rule_set_id, pool), tickets in queues.items():
        if len(tickets) >= 4:
            for match in find_matches(_parties(tickets, pool, now), blocked_pairs(list(tickets))):
                _open_ready_check(rule_set_id, match, tickets)


def forget_old_messages() -> None:
    now = timezone.now()
    with queue_lock():
        Dropout.objects.filter(at__lt=now - MESSAGES_LAST).delete()
        Partnership.objects.filter(accepted=False, created_at__lt=now - INVITATIONS_LAST).delete()
    Wait.objects.filter(at__lt=now - WAITS_KEPT).delete()


def _parties(tickets: dict[int, Ticket], pool: Pool, now: datetime) -> list[Party]:
    ratings = ratings_of(list(tickets), pool)
    parties = []
    for player_id, ticket in tickets.items():
        players = (player_id, ticket.partner_id) if ticket.partner_id else (player_id,)
        if player_id == min(players) and all(player in tickets for player in players):
            rating = sum(ratings[player] for player in players) / len(players)
            parties.append(Party(players, rating, (now - ticket.queued_at).total_seconds(), ticket.at_front))
    return parties


def _open_ready_check(rule_set_id: int, match: Match, read: dict[int, Ticket]) -> None:
    with queue_lock():
        # A ticket that was cancelled and issued again, perhaps with a partner or other rules, has a new time.
        waiting = dict(Ticket.objects.filter(player__in=match, ready_check=None).values_list("pk", "queued_at"))
        if waiting == {player_id: read[player_id].queued_at for player_id in match}:
            check = ReadyCheck.objects.create(rule_set_id=rule_set_id)
            for seat, player_id in enumerate(match):
                Ticket.objects.filter(player=player_id).update(ready_check=check, seat=seat)
