"""The scheduler of the periodic tasks."""

from typing import Any

from celery.beat import Scheduler


class RestfulScheduler(Scheduler):
    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery wakes 10 ms before each task is due, and spins until it is. That was half of an idle site's work."""
        return n
