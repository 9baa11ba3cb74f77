"""One writer at a time for tickets, pairs and ready checks.

A change can touch four players' rows, found through one another. Each change is brief, and a single lock leaves no
order of locking to get wrong.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_KEY = int.from_bytes(b"ranked")


@contextmanager
def queue_lock() -> Iterator[None]:
    with transaction.atomic():  # on SQLite this already shuts other writers out
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_KEY])
        yield
