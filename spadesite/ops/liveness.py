"""Signs of life from beat and the workers. Beat sends one task every second, and a worker runs it."""

from typing import Any

from django.conf import settings
from django.core.cache import cache

EVERY_SECOND = "games.tables.tasks.sweep"
REVIEW = "games.replays.tasks.review"  # sent every two seconds, to a queue that may have a worker of its own
MAIL = "games.players.tasks.send_waiting_mail"  # likewise


def note_beat(**kwargs: Any) -> None:
    _note("beat")


def note_worker(task: Any, **kwargs: Any) -> None:
    if task.name == EVERY_SECOND:
        _note("worker")
    elif task.name == REVIEW:
        _note("reviewer", patience=4)  # it runs at a low priority
    elif task.name == MAIL:
        _note("mailer", patience=4)  # it may be waiting for the mail server


def is_alive(name: str) -> bool:
    return bool(cache.get(f"alive:{name}"))


def _note(name: str, patience: int = 1) -> None:
    cache.set(f"alive:{name}", True, patience * settings.DEAD_AFTER)
