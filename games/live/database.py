"""Database work from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import local
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# Channels' own helper has one thread for the whole process, on which a slow query would stall every table. It also
# returns the connection after each call, and checking it out again costs a round trip. These threads keep theirs.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")
_this_thread = local()
_failures = 0


async def in_database(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_threads, _run, partial(work, *args, **kwargs))


def _run(work: Callable[[], T]) -> T:
    """When one thread's connection has failed, the others' probably will too, so each takes a new one."""
    global _failures
    if getattr(_this_thread, "failures_seen", 0) != _failures:
        _this_thread.failures_seen = _failures
        connection.close()
    try:
        return work()
    except Error:
        _failures += 1
        raise
