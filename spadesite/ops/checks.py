"""What a production site must have been told before it starts."""

from typing import Any

from django.conf import settings
from django.core import checks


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
