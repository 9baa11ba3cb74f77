"""Friends in a few words."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from games.friends import friendships
from games.friends.circle import circle_of
from games.players.models import Player


def befriend(player, *others):
    for other in others:
        friendships.ask(player, other)
        friendships.accept(other, player)
        other.notices.all().delete()
    player.notices.all().delete()


def friends_of(player):
    return [friend.player.name for friend in circle_of(player).friends]


def seen(player, seconds_ago):
    Player.objects.filter(pk=player.pk).update(last_seen=timezone.now() - timedelta(seconds=seconds_ago))


def press(client, step, other):
    return client.post(reverse(f"friend-{step}", args=[other.pk]), follow=True)


def notices(player):
    return [notice.text for notice in player.notices.order_by("id")]
