"""Logs that a program can read, and that an outage does not flood."""

import json
import logging
from datetime import UTC, datetime

from games.live.outages import OUTAGES

_REPEAT_AFTER = 30  # seconds


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


class BriefOutages(logging.Filter):
    """A server that is down fails every table at once. Each logger says so in a line, then keeps quiet a while."""

    def __init__(self) -> None:
        super().__init__()
        self.last_said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        mentioned = [record.exc_info and record.exc_info[1], *(record.args if isinstance(record.args, tuple) else ())]
        error = next((item for item in mentioned if isinstance(item, OUTAGES)), None)
        if error is None:
            return True
        if record.created < self.last_said.get(record.name, 0) + _REPEAT_AFTER:
            return False
        self.last_said[record.name] = record.created
        if record.exc_info:
            record.msg, record.args = "A server is out of reach: %s", (" ".join(str(error).split()),)
            record.exc_info = record.exc_text = None
        return True
