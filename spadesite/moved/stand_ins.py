"""Released functions and classes whose arguments have changed, or whose work has gone to a library."""

from collections.abc import Callable, Sequence
from importlib import import_module
from logging import LogRecord
from typing import Any

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.utils.deprecation import MiddlewareMixin
from pythonjsonlogger.json import JsonFormatter

from games.tables.terms import LESSON, PRACTICE
from spadesite.moved.flags import FLAGS, terms_for

# A logging configuration names `JsonLines` before the models can be imported, so each function imports its own.

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"

FAR_BEHIND = 100  # the deficit from which the released bots thought of a blind bid


def open_table(rules: Any, seats: Sequence[Any], host: Any, **columns: Any) -> Any:
    opening = import_module("games.tables.play.opening")
    as_before = {"spectators": True, "secrets_held": False} | {name: columns[name] for name in columns.keys() - FLAGS}
    return opening.open_table(rules, seats, host, terms_for(columns), **as_before)


def open_practice(rules: Any, start: Any, copied: Any, player: Any, seat: int, level: str, guided: bool = False) -> Any:
    practice = import_module("games.tables.play.practice")
    return practice.open_practice(rules, start, copied, player, seat, level, LESSON if guided else PRACTICE)


def table_view(state: Any, player_id: int | None, likes: Any = None, absent: frozenset[int] = frozenset()) -> Any:
    return import_module("games.tables.board.table_view").table_view(state, player_id, likes, absent)


def content_security_policy(get_response: Callable[[Any], Any]) -> Any:
    """Settings that name this may have no CONTENT_SECURITY_POLICY."""
    if not hasattr(settings, "CONTENT_SECURITY_POLICY"):
        settings.CONTENT_SECURITY_POLICY = import_module("spadesite.settings").CONTENT_SECURITY_POLICY
    return CSPMiddleware(get_response)


def allow_inline_styles(view: Callable[..., Any]) -> Any:
    return import_module("spadesite.api").allow_inline_styles(view)


class JsonLines(JsonFormatter):
    def __init__(
        self, fmt: Any = None, datefmt: Any = None, style: str = "%", validate: bool = True, *, defaults: Any = None
    ) -> None:
        names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        super().__init__(["levelname", "name", "process", "message"], rename_fields=names, timestamp="time")

    def add_fields(self, line: dict[str, Any], record: LogRecord, message: dict[str, Any]) -> None:
        super().add_fields(line, record, message)
        for extra in line.keys() - {"time", "level", "logger", "process", "message", "traceback"}:
            del line[extra]


class Throttle(MiddlewareMixin):
    """Does nothing, as each view counts its own requests."""

    def process_view(self, request: Any, *view: Any) -> None:
        return None

    def process_response(self, request: Any, response: Any) -> Any:
        return response
