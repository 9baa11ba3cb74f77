"""Settings that stop the site from starting: those written wrongly, and those that production lacks."""

from collections.abc import Iterator
from ipaddress import ip_network
from typing import Any

from django.conf import settings
from django.core import checks

from games.live.limits import fault_in


def production_faults() -> list[str]:
    if not settings.PRODUCTION:
        return []
    faults = []
    if not settings.HAS_OWN_KEY:
        faults.append(
            "Set SECRET_KEY, the same for every process. "
            "`python3 -c 'import secrets; print(secrets.token_urlsafe(50))'` makes one."
        )
    if not settings.HOST_NAMES or "*" in settings.HOST_NAMES:
        faults.append("Set ALLOWED_HOSTS to the site's own host names, such as spades.example.org.")
    if not (settings.DATABASE_URL and settings.REDIS_URL):
        faults.append("Set both DATABASE_URL and REDIS_URL, or neither.")
    return faults


def refuse_if_unsafe(**signal_arguments: Any) -> None:
    if faults := production_faults():
        # Celery logs a signal handler's exceptions and carries on, but lets this through.
        raise SystemExit("\n".join(["The site will not start in production like this:", *faults]))


def deploy_check(**kwargs: Any) -> list[checks.CheckMessage]:
    return [checks.Error(fault, id="spadesite.E001") for fault in production_faults()]


def refuse_if_mistaken() -> None:
    # Not a system check, since daphne runs none.
    if found := list(mistakes()):
        raise SystemExit("\n".join(["The site will not start like this:", *found]))


def mistakes() -> Iterator[str]:
    for limit, value in settings.RATE_LIMITS.items():
        if fault := fault_in(limit, value):
            yield f"SPADES_LIMITS: {fault}"
    if bool(settings.GOOGLE_CLIENT_ID) != bool(settings.GOOGLE_CLIENT_SECRET):
        yield "Set both GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET, or neither."
    for proxy in settings.TRUSTED_PROXIES:
        try:
            ip_network(proxy.strip(), strict=False)
        except ValueError:
            yield f"SPADES_PROXIES: {proxy!r} is not an address or a network, such as 127.0.0.1 or 172.16.0.0/12."
