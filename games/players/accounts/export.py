"""A player's download: their account, and what every other app holds about them."""

from typing import Any, cast

from allauth.account.models import EmailAddress

from games.players.models import Player
from games.players.preferences import DEFAULTS
from games.players.signals import data_requested


def data_of(player: Player) -> dict[str, Any]:
    blocks = player.blocks.select_related("blocked").order_by("id")
    data: dict[str, Any] = {
        "account": {
            "name": player.name,
            "is_guest": player.is_guest,
            "email": player.email,
            "email_addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified", "primary")),
            "joined_at": player.date_joined,
            "last_login": player.last_login,
            "last_seen": player.last_seen,
            "time_zone": player.time_zone,
            **{name: getattr(player, name) for name in DEFAULTS},
        },
        "blocks": [{"name": block.blocked.name, "created_at": block.created_at} for block in blocks],
        "tokens": list(player.tokens.values("name", "created_at")),
        "notices": list(player.notices.values("text", "url", "created_at", "is_read")),
    }
    for _receiver, part in data_requested.send(Player, player=player):
        data |= cast(dict[str, Any], part)
    return data
