"""Signs of life from beat and the workers. Beat sends one task every second, and a worker runs it."""

from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.cache import cache

EVERY_SECOND = "games.tables.tasks.sweep"
REVIEW = "games.replays.tasks.review"
MAIL = "games.players.tasks.send_waiting_mail"
JOB = "spadesite.ops.liveness.show_life"
# Each is sent every two seconds, to a queue that may have a worker of its own.
SLOW_WORKERS = {REVIEW: "reviewer", MAIL: "mailer", JOB: "jobs"}


@shared_task
def show_life() -> None:
    """Real jobs are too far apart to tell whether their queue has a worker."""


def note_beat(**kwargs: Any) -> None:
    _note("beat")


def note_worker(task: Any, **kwargs: Any) -> None:
    if task.name == EVERY_SECOND:
        _note("worker")
    elif task.name in SLOW_WORKERS:
        _note(SLOW_WORKERS[task.name], patience=4)


def is_alive(name: str) -> bool:
    return bool(cache.get(f"alive:{name}"))


def _note(name: str, patience: int = 1) -> None:
    cache.set(f"alive:{name}", True, patience * settings.DEAD_AFTER)
