"""Who a request is really from, when a proxy stands in front of the site."""

from functools import cache
from ipaddress import ip_address, ip_network
from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings

_SECURE = {"http": "https", "websocket": "wss"}


class BehindProxy(BaseMiddleware):
    """Believes the forwarding headers only from a trusted proxy, and only their last entries, which that proxy wrote.

    daphne's own --proxy-headers takes the first address, which the client chooses.
    """

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        client = scope.get("client")
        # Only the machine itself can reach a Unix socket, which has no client address.
        if settings.TRUSTED_PROXIES and (not client or _is_trusted(client[0], tuple(settings.TRUSTED_PROXIES))):
            scope = dict(scope)
            if _is_address(address := _last(scope, b"x-forwarded-for")):
                scope["client"] = (address, 0)
            if _last(scope, b"x-forwarded-proto") == "https":
                scope["scheme"] = _SECURE[scope["type"]]
        return await super().__call__(scope, receive, send)


def _last(scope: Any, header: bytes) -> str:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").rpartition(",")[2].strip().lower()


def _is_address(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True


def _is_trusted(address: str, proxies: tuple[str, ...]) -> bool:
    if not _is_address(address):
        return False
    peer = ip_address(address)
    peer = getattr(peer, "ipv4_mapped", None) or peer  # as a server that listens on :: sees an IPv4 proxy
    return any(peer in network for network in networks(proxies))


@cache
def networks(proxies: tuple[str, ...]) -> list[Any]:
    return [ip_network(proxy.strip(), strict=False) for proxy in proxies]
