"""The site's websockets."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path

from games.players.accounts.identity import PlayerMiddleware
from games.players.web.bell import BellConsumer
from games.sheets.web.consumer import SheetConsumer
from games.tables.web.consumers import LobbyConsumer, TableConsumer
from leagues.ranked.web.consumers import QueueConsumer
from leagues.tournaments.live.consumer import TournamentConsumer, WallConsumer
from spadesite.middleware.origins import SameOriginSockets

consumers: dict[str, Any] = {
    "ws/lobby": LobbyConsumer,
    "ws/notices": BellConsumer,
    "ws/ranked": QueueConsumer,
    "ws/sheets/<slug:sheet_id>": SheetConsumer,
    "ws/tables/<slug:table_id>": TableConsumer,
    "ws/tournaments/<slug:tournament_id>": TournamentConsumer,
    "ws/tournaments/<slug:tournament_id>/wall": WallConsumer,
    "<path:unknown>": WebsocketDenier,
    "": WebsocketDenier,
}
routes: list[Any] = [path(route, consumer.as_asgi()) for route, consumer in consumers.items()]
sockets = SameOriginSockets(CookieMiddleware(PlayerMiddleware(URLRouter(routes))))
