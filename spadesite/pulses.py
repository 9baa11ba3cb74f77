"""Signs of life from beat and the workers. Beat sends one task every second, and a worker runs it."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import cache
from redis import RedisError

EVERY_SECOND = "games.tables.tasks.sweep"


def note_beat(**kwargs: Any) -> None:
    _note("beat")


def note_worker(task: Any, **kwargs: Any) -> None:
    if task.name == EVERY_SECOND:
        _note("worker")


def is_alive(name: str) -> bool:
    try:
        return bool(cache.get(f"alive:{name}"))
    except RedisError:
        return False


def _note(name: str) -> None:
    with suppress(RedisError):
        cache.set(f"alive:{name}", True, settings.DEAD_AFTER)
