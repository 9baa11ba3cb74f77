"""Two writers at once, on two connections, in an order that is certain."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection, transaction

on_postgresql = pytest.mark.skipif(
    "postgresql" not in settings.DATABASES["default"]["ENGINE"],
    reason="SQLite lets in one writer at a time: set DATABASE_URL to run the races on PostgreSQL",
)


def race(winner, loser):
    """Hold back `winner`'s commit until `loser` has read the old state and is waiting to write over it.

    Returns the winner's result and the loser's future. The test must be transactional.
    """

    def lose():
        try:
            return loser()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread, transaction.atomic():
        won = winner()
        lost = thread.submit(lose)
        deadline = time.monotonic() + 10
        while not _someone_waits_for_us():
            assert not lost.done(), f"The writers never met: {lost.exception() or lost.result()}"
            assert time.monotonic() < deadline, "The second writer never tried to write"
    return won, lost


def _someone_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone() is not None
