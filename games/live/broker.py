"""Sending a task from a move or a page, which must not wait for a broker that is down."""

from datetime import datetime
from functools import partial

from celery import current_app

from games.live.outages import with_redis


def send_if_possible(task: str, arguments: tuple[object, ...], eta: datetime | None) -> None:
    """A task is a hint. Whatever sends one also has a periodic task that finds the work in the database."""
    with_redis(partial(current_app.send_task, task, arguments, eta=eta, ignore_result=True), or_else=lambda: None)
