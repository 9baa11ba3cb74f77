"""Telling a server that is out of reach for now from a fault in the code, which must not be hidden as one."""

import logging
import sqlite3
from collections.abc import Callable
from enum import StrEnum
from math import inf
from time import monotonic
from typing import TypeVar

import psycopg
import redis
from django import db
from django.utils.translation import gettext as _
from kombu.exceptions import OperationalError as BrokerError
from limits.errors import StorageError

logger = logging.getLogger(__name__)
T = TypeVar("T")

# An outage raises one of these. So does some bad SQL, so ask `is_outage` too.
OUTAGES = (
    db.OperationalError,
    db.InterfaceError,
    psycopg.OperationalError,
    redis.ConnectionError,
    redis.TimeoutError,
    BrokerError,
)

# The connection failed, the server is short of resources, it is stopping or starting, or its disk failed.
_POSTGRES_STATES = ("08", "53", "57P", "58030")
_SQLITE_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)

_REST = 3.0  # seconds, and longer than any timeout on Redis
_resting_until = -inf


class Part(StrEnum):
    DATABASE = "database"
    DISK = "disk"
    REDIS = "redis"


def is_outage(error: object) -> bool:
    """Not a deadlock, a cancelled statement or a missing column, though each is an `OperationalError`."""
    if not isinstance(error, OUTAGES):
        return False
    cause = error.__cause__ if isinstance(error, db.Error) else error  # Django wraps the driver's own
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES
    if isinstance(cause, psycopg.Error) and cause.sqlstate:  # with none, no server answered
        return cause.sqlstate.startswith(_POSTGRES_STATES)
    return True


def raise_unless_outage(error: Exception) -> None:
    if not is_outage(error):
        raise error


def part_down(error: BaseException) -> Part:
    if isinstance(error, (redis.RedisError, BrokerError)):
        return Part.REDIS
    cause = error.__cause__ if isinstance(error, db.Error) else error
    is_full = isinstance(cause, psycopg.errors.DiskFull) or getattr(cause, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL
    return Part.DISK if is_full else Part.DATABASE


def apology(error: BaseException) -> str:
    return {
        Part.DATABASE: _("The site cannot reach its database just now. Try again in a moment."),
        Part.DISK: _("The site's disk is full, so nothing can be saved just now. Try again later."),
        Part.REDIS: _("The site cannot reach Redis, which carries its live updates, just now. Try again in a moment."),
    }[part_down(error)]


def with_redis(work: Callable[[], T], or_else: Callable[[], T]) -> T:
    """A Redis that hangs would hold every thread. So after a failure, one caller at a time tries it again."""
    global _resting_until
    if monotonic() < _resting_until:
        return or_else()
    if was_down := _resting_until > -inf:
        _resting_until = monotonic() + _REST
    try:
        result = work()
    except (redis.RedisError, BrokerError, StorageError) as error:
        _resting_until = monotonic() + _REST
        logger.warning("Doing without Redis: %s", getattr(error, "storage_error", error))
        return or_else()
    if was_down:
        _resting_until = -inf
    return result
