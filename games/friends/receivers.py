from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver

from games.friends.friendships import Relation, between, involving, seen_by, taking_turns
from games.friends.models import Invitation
from games.players.models import Player
from games.players.signals import data_requested, player_blocked, player_erased


@receiver(player_blocked)
def end_friendship(blocker_id: int, blocked_id: int, **kwargs: Any) -> None:
    with taking_turns(blocker_id, blocked_id):
        between(blocker_id, blocked_id).delete()
        both = blocker_id, blocked_id
        Invitation.objects.filter(sender__in=both, friend__in=both, seat__isnull=False).delete()


@receiver(player_erased)
def drop_friendships(player: Player, **kwargs: Any) -> None:
    involving(player).delete()
    Invitation.objects.filter(Q(sender=player) | Q(friend=player)).delete()


@receiver(data_requested)
def friends_data(player: Player, **kwargs: Any) -> dict[str, Any]:
    friends = [
        {
            "name": (row.asked if row.asker_id == player.pk else row.asker).name,
            "relation": relation,
            "asked_at": row.asked_at,
            "accepted_at": row.accepted_at,
        }
        for row in involving(player).select_related("asker", "asked").order_by("id")
        if (relation := seen_by(player, row)) != Relation.NONE
    ]
    invitations = Invitation.objects.order_by("id").values("table", "created_at")
    return {
        "friends": friends,
        "invitations_sent": list(invitations.filter(sender=player).annotate(name=F("friend__username"))),
        "invitations_received": list(invitations.filter(friend=player).annotate(name=F("sender__username"))),
    }
