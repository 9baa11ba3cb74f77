"""A member's friends and requests, and which of the friends are online."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.friends.friendships import Relation, involving, seen_by
from games.players.models import Player

ONLINE_WITHIN = timedelta(seconds=75)  # an open page is noted every 30 s, and the first note can be a turn late


class Friend(NamedTuple):
    player: Player
    is_online: bool


class Circle(NamedTuple):
    friends: list[Friend]  # those online first, then by name
    received: list[Player]
    sent: list[Player]

    @property
    def player_ids(self) -> set[int]:
        return {other.pk for other in (*(friend.player for friend in self.friends), *self.received, *self.sent)}


def circle_of(player: Player) -> Circle:
    """In one query. Someone who is banned is left out for as long as the ban lasts."""
    rows = involving(player).filter(asker__is_active=True, asked__is_active=True).select_related("asker", "asked")
    others: dict[Relation, list[Player]] = {relation: [] for relation in Relation}
    for row in rows.order_by("-asked_at"):
        others[seen_by(player, row)].append(row.asked if row.asker_id == player.pk else row.asker)
    since = timezone.now() - ONLINE_WITHIN
    friends = [Friend(other, other.last_seen > since) for other in others[Relation.FRIENDS]]
    friends.sort(key=lambda friend: (not friend.is_online, friend.player.username_key))
    return Circle(friends, others[Relation.RECEIVED], others[Relation.SENT])
