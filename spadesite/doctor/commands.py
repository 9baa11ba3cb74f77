"""The commands to suggest, for each of the ways of running the site that docs/deploy.md describes."""

from pathlib import Path

from django.conf import settings

_UNITS = {"postgres": "postgresql", "redis": "redis-server"}


def in_docker() -> bool:
    """In this project's image, that is."""
    return Path("/data") == settings.DATA_DIR and any(
        map(Path.exists, [Path("/.dockerenv"), Path("/run/.containerenv")])
    )


def manage(arguments: str) -> str:
    if in_docker():
        return f"docker compose exec web spadesite {arguments}"
    return f"{'spades' if settings.PRODUCTION else 'spadesite'} {arguments}"


def restart(service: str) -> str:
    """`service` is named as in docker-compose.yml."""
    if in_docker():
        return f"Run: docker compose up --detach --force-recreate {service}\nIts log: docker compose logs {service}"
    if not settings.PRODUCTION and service not in _UNITS:
        return "Stop the site if it is running, and run: spadesite serve\nIts log is what that command prints."
    unit = _UNITS.get(service, f"spades@{service}")
    return f"Run: systemctl restart {unit}\nIts log: journalctl --unit '{unit}*' --lines 50"


def settings_file() -> str:
    if in_docker():
        return ".env"
    return "/etc/spades.env" if settings.PRODUCTION else "the environment"
