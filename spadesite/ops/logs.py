"""Keeping an outage from flooding the log."""

import logging

from celery.beat import SchedulingError

from games.live.outages import Part, is_outage, part_down

_REPEAT_AFTER = 30  # seconds


class BriefOutages(logging.Filter):
    """A server that is down fails every table at once. The process says so in a line, then keeps quiet a while."""

    def __init__(self) -> None:
        super().__init__()
        self.last_said: dict[Part, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        mentioned = [record.exc_info and record.exc_info[1], *(record.args if isinstance(record.args, tuple) else ())]
        error = next(filter(None, map(_outage_behind, mentioned)), None)
        is_from_the_pool = (record.name, record.levelno) == ("psycopg.pool", logging.WARNING)  # one a connection
        if error is None and not is_from_the_pool:
            return True
        part = part_down(error) if error else Part.DATABASE
        if record.created < self.last_said.get(part, 0) + _REPEAT_AFTER:
            return False
        self.last_said[part] = record.created
        if error and record.exc_info:
            record.msg, record.args = "A server is out of reach: %s", (" ".join(str(error).split()),)
            record.exc_info = record.exc_text = None
        return True


def _outage_behind(error: object) -> BaseException | None:
    if isinstance(error, SchedulingError):  # beat's wrapper for whatever stopped it from sending a task
        error = error.__context__
    return error if isinstance(error, Exception) and is_outage(error) else None
