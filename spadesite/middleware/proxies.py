"""Who a request is really from, when a proxy stands in front of the site."""

from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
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
            if _address(address := _last(scope, b"x-forwarded-for")):
                scope["client"] = (address, 0)
            if _last(scope, b"x-forwarded-proto") == "https":
                scope["scheme"] = _SECURE[scope["type"]]
        return await super().__call__(scope, receive, send)


def _last(scope: Any, header: bytes) -> str:
    values = b",".join(value for name, value in scope["headers"] if name == header)
    return values.decode("latin-1").rpartition(",")[2].strip().lower()


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(text)
    return None


def _is_trusted(address: str, proxies: tuple[str, ...]) -> bool:
    peer = _address(address)
    peer = getattr(peer, "ipv4_mapped", None) or peer  # as a server that listens on :: sees an IPv4 proxy
    return peer is not None and any(peer in network for network in networks(proxies))


@cache
def networks(proxies: tuple[str, ...]) -> list[Any]:
    return [ip_network(proxy.strip(), strict=False) for proxy in proxies]
