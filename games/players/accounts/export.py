"""A player's download: their account, and what every other app holds about them."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar, cast

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from games.players.models import Player
from games.players.preferences import DEFAULTS
from games.players.signals import data_requested

Row = TypeVar("Row")

_BATCH = 50


def data_of(player: Player) -> dict[str, Any]:
    return _data(player, gather=list)


def json_of(player: Player) -> Iterator[str]:
    """`data_of` as JSON, in pieces. A long list is read only as it is written, an item to a line."""
    before = "{"
    for key, value in _data(player, gather=iter).items():
        yield f"{before}\n {json.dumps(key)}: "
        if isinstance(value, Iterator):
            yield from _json_list(value)
        else:
            yield json.dumps(value, cls=DjangoJSONEncoder, indent=1).replace("\n", "\n ")
        before = ","
    yield "\n}"


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[Row]:
    """Unlike `QuerySet.iterator`, it keeps no cursor open, which would tie up a connection for a whole download."""
    keys = list(rows.values_list("pk", flat=True))
    for first in range(0, len(keys), _BATCH):
        yield from rows.filter(pk__in=keys[first : first + _BATCH])


def _data(player: Player, gather: Callable[[Iterable[Any]], object]) -> dict[str, Any]:
    blocks = player.blocks.select_related("blocked").order_by("id")
    data: dict[str, Any] = {
        "account": {
            "name": player.name,
            "is_guest": player.is_guest,
            "email": player.email,
            "email_addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified", "primary")),
            "google_accounts": [_google(link) for link in SocialAccount.objects.filter(user=player)],
            "joined_at": player.date_joined,
            "last_login": player.last_login,
            "last_seen": player.last_seen,
            "time_zone": player.time_zone,
            **{name: getattr(player, name) for name in DEFAULTS},
        },
        "blocks": [{"name": block.blocked.name, "created_at": block.created_at} for block in blocks],
        "tokens": list(player.tokens.values("name", "created_at")),
        "notices": gather(in_batches(player.notices.values("text", "url", "created_at", "is_read"))),
    }
    for _receiver, part in data_requested.send(Player, player=player, gather=gather):
        data |= cast(dict[str, Any], part)
    return data


def _google(link: SocialAccount) -> dict[str, Any]:
    return {"id": link.uid, **link.extra_data, "connected_at": link.date_joined, "last_login": link.last_login}


def _json_list(items: Iterator[object]) -> Iterator[str]:
    before = "["
    for item in items:
        yield f"{before}\n  {json.dumps(item, cls=DjangoJSONEncoder)}"  # indenting would take the slow encoder
        before = ","
    yield "[]" if before == "[" else "\n ]"
