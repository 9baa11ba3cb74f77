"""What the queue does when a table ends, or when something happens to an account."""

from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.urls import reverse

from games.friends.friendships import taking_turns
from games.players.models import Player
from games.players.signals import data_requested, player_blocked, player_erased, player_withdrawn, summonses_requested
from games.tables.signals import table_finished
from leagues.ranked.models import Challenge, Dropout, Offence, Partnership, Ticket
from leagues.ranked.partners import part_from, split_up
from leagues.ranked.penalties import settle, standings
from leagues.ranked.queueing import cancel
from leagues.ranked.tickets import queue_lock


@receiver(table_finished)
def record_leavers(table_id: str, **kwargs: Any) -> None:
    settle(table_id)


@receiver(summonses_requested)
def challenges_under_way(player_ids: set[int], **kwargs: Any) -> dict[int, str]:
    """For a page that was opened after the call went out. Its browser was not queueing, so it would not ask."""
    called = Ticket.objects.filter(player__in=player_ids, ready_check__is_challenge=True)
    return dict.fromkeys(called.values_list("pk", flat=True), reverse("ranked"))


@receiver(player_withdrawn)
def leave_the_queue(player: Player, **kwargs: Any) -> None:
    with queue_lock():
        cancel(player)
        split_up(player)
        Partnership.objects.filter(partner=player).delete()
        Challenge.objects.filter(Q(challenger=player) | Q(opponent=player)).delete()


@receiver(player_blocked)
def end_the_pair(blocker_id: int, blocked_id: int, **kwargs: Any) -> None:
    with taking_turns(blocker_id, blocked_id), queue_lock():  # players are locked before the queue, as in a ban
        part_from(blocker_id, blocked_id)
        both = blocker_id, blocked_id
        Challenge.objects.filter(challenger__in=both, opponent__in=both).delete()


@receiver(player_erased)
def forget_conduct(player: Player, **kwargs: Any) -> None:
    Offence.objects.filter(player=player).delete()
    Dropout.objects.filter(player=player).delete()


@receiver(data_requested)
def export_ranked_play(player: Player, **kwargs: Any) -> dict[str, Any]:
    held = {
        "queue": Ticket.objects.filter(player=player).values("rule_set__name", "queued_at").first(),
        "partner": Partnership.objects.filter(player=player).values("partner__username", "accepted").first(),
        "challenge": Challenge.objects.filter(challenger=player)
        .values("created_at", to=F("opponent__username"))
        .first(),
        "games_left": list(Offence.objects.filter(player=player).order_by("at").values("table", "before_cards", "at")),
        "banned_until": standings([player.pk])[player.pk].banned_until,
    }
    return {"ranked": held}
