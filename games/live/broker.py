"""Sending a task from a move, which must not wait for a broker that is down."""

import logging
from datetime import datetime
from math import inf
from time import monotonic

from celery import current_app
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

_REST = 3.0  # seconds, and longer than the broker's timeouts
_resting_until = -inf


def send_if_possible(task: str, arguments: tuple[object, ...], eta: datetime | None) -> None:
    """A broker that hangs would hold every database thread. So after a failure, one sender at a time tries again."""
    global _resting_until
    if monotonic() < _resting_until:
        return
    if _resting_until > -inf:
        _resting_until = monotonic() + _REST
    try:
        current_app.send_task(task, arguments, eta=eta, ignore_result=True)
        _resting_until = -inf
    except OperationalError as error:
        _resting_until = monotonic() + _REST
        logger.warning("Tables wait for the sweep, as the broker is down: %s", error)
