"""How a Celery worker and beat stop: within five seconds, whatever they are in the middle of."""

import logging
import os
import signal
from threading import Timer, current_thread, main_thread
from typing import Any

from celery.concurrency import asynpool, prefork

logger = logging.getLogger(__name__)

_TO_EXIT = 4.0  # seconds from the signal


class _Child(asynpool.Worker):
    def _ensure_messages_consumed(self, completed: int) -> bool:
        """It would wait 30 seconds for its last result to be read, which nobody needs.

        A worker that stops, or loses Redis, forgets a task that it has only just handed over, and never reads that one.
        """
        return True


class _Children(asynpool.AsynPool):
    Worker = _Child


class PromptPool(prefork.TaskPool):
    Pool = _Children


def set_deadline(**kwargs: Any) -> None:
    """Celery waits without limit for its tasks, and they for PostgreSQL or a mail server."""
    watchdog = Timer(_TO_EXIT, _exit_at_once)
    watchdog.daemon = True
    watchdog.start()


def take_over_beats_signals(**kwargs: Any) -> None:
    """Beat stops by raising `SystemExit` wherever it is, and Python ignores one that is raised in a `__del__`."""

    def on_signal(*signal_arguments: object) -> None:
        set_deadline()
        raise SystemExit

    if current_thread() is main_thread():  # an embedded site's signals are the web server's
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, on_signal)


def _exit_at_once() -> None:
    """Linux kills a worker's children with it. Their work is rolled back and asked for again, as after a crash."""
    logger.warning("Stopping without waiting any longer.")
    os._exit(0)
