"""Settings that are written wrongly. Each would otherwise do nothing, or fail only when a request needed it."""

from collections.abc import Iterator
from ipaddress import ip_network

from django.conf import settings

from games.live.limits import fault_in


def refuse_if_mistaken() -> None:
    # Not a system check, since daphne runs none.
    if found := list(mistakes()):
        raise SystemExit("\n".join(["The site will not start like this:", *found]))


def mistakes() -> Iterator[str]:
    for limit, value in settings.RATE_LIMITS.items():
        if fault := fault_in(limit, value):
            yield f"SPADES_LIMITS: {fault}"
    for proxy in settings.TRUSTED_PROXIES:
        try:
            ip_network(proxy.strip(), strict=False)
        except ValueError:
            yield f"SPADES_PROXIES: {proxy!r} is not an address or a network, such as 127.0.0.1 or 172.16.0.0/12."
