"""Signs of life from beat and the workers. Beat sends one task every second, and a worker runs it."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

EVERY_SECOND = "games.tables.tasks.sweep"
REVIEW = "games.replays.tasks.review"  # sent every two seconds, to a queue that may have a worker of its own


def note_beat(**kwargs: Any) -> None:
    _note("beat")


def note_worker(task: Any, **kwargs: Any) -> None:
    if task.name == EVERY_SECOND:
        _note("worker")
    elif task.name == REVIEW:
        _note("reviewer", patience=4)  # it runs at a low priority


def is_alive(name: str) -> bool:
    try:
        return bool(cache.get(f"alive:{name}"))
    except RedisError:
        return False


def _note(name: str, patience: int = 1) -> None:
    with suppress(RedisError):
        cache.set(f"alive:{name}", True, patience * settings.DEAD_AFTER)
