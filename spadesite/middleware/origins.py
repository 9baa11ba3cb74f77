"""What keeps a page of another site from opening a socket as a player."""

from typing import Any
from urllib.parse import urlsplit

from channels.middleware import BaseMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host


class SameOriginSockets(BaseMiddleware):
    """Refuses a socket opened by a page of another origin.

    Channels' own validator would let in any port of an allowed host. A client that sends no Origin is not a browser,
    so the cookies that it sends are its own.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if is_same_origin(_header(scope, b"host") or "", _header(scope, b"origin"), scope.get("scheme") == "wss"):
            return await super().__call__(scope, receive, send)
        await receive()
        return await send({"type": "websocket.close"})


def _header(scope: Any, name: bytes) -> str | None:
    value = dict(scope["headers"]).get(name)
    return None if value is None else value.decode("latin-1").lower()


def is_same_origin(host: str, origin: str | None, is_secure: bool) -> bool:
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    if is_secure and origin and not origin.startswith("https://"):
        return False  # anyone on the way can write a page that came over plain HTTP
    try:
        return origin is None or urlsplit(origin).netloc == host
    except ValueError:
        return False
