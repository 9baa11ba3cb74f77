"""Telling a server that is out of reach for now from a fault in the code, which must not be hidden as one."""

import sqlite3

import psycopg
import redis
from django import db
from kombu.exceptions import OperationalError as BrokerError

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
