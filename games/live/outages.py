"""The errors that mean a server is out of reach for now, and not that the code is at fault."""

import psycopg
import redis
from django import db
from kombu.exceptions import OperationalError

OUTAGES = (
    db.OperationalError,
    db.InterfaceError,
    psycopg.OperationalError,
    redis.ConnectionError,
    redis.TimeoutError,
    OperationalError,
)
