from django import template
from django.http import HttpRequest

from games.players.bans import ban_sentence
from games.players.identity import banned_player
from games.players.models import Player
from games.players.notices import unread_count

register = template.Library()
register.filter("unread_count", unread_count)


@register.filter
def has_blocked(player: Player | None, other: Player) -> bool:
    return bool(player and player.blocks.filter(blocked=other).exists())


@register.filter
def ban_of_visitor(request: HttpRequest | str) -> str:
    player = banned_player(request) if isinstance(request, HttpRequest) else None  # the 500 page has no request
    return ban_sentence(player) if player else ""
