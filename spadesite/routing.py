"""The site's websockets."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.players.identity import PlayerMiddleware
from games.tables.consumers import LobbyConsumer, TableConsumer
from spadesite.security import SameOriginSockets

routes: list[Any] = [
    path("ws/lobby", LobbyConsumer.as_asgi()),
    path("ws/tables/<slug:table_id>", TableConsumer.as_asgi()),
    re_path("", WebsocketDenier.as_asgi()),
]
sockets = SameOriginSockets(CookieMiddleware(PlayerMiddleware(URLRouter(routes))))
