"""Database work from the event loop."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from threading import local
from time import monotonic
from typing import Generic, ParamSpec, TypeVar

from django.db import Error, OperationalError, connection
from psycopg_pool import PoolTimeout

from games.live.words import for_reader, reader

P = ParamSpec("P")
T = TypeVar("T")
Key = TypeVar("Key", bound=Hashable)

# Channels' own helper has one thread for the whole process, on which a slow query would stall every table. It also
# returns the connection after each call, and checking it out again costs a round trip. These threads keep theirs.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")
_this_thread = local()
_failures = 0
_gave_up_at = -inf  # when a thread last waited for a connection in vain


async def in_database(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    call = partial(for_reader, reader.get(), work, *args, **kwargs)  # a refusal is worded on that thread
    return await asyncio.get_running_loop().run_in_executor(_threads, _run, call, monotonic())


class Together(Generic[Key, T]):
    """Work whose queries cost little more for many keys than for one. All who ask while it runs share its next run.

    They share its failure too, so a key from outside must be checked first.
    """

    def __init__(self, work: Callable[[set[Key]], Mapping[Key, T]]) -> None:
        self._work = work
        self._keys: set[Key] = set()
        self._last: asyncio.Task[Mapping[Key, T]] | None = None

    async def __call__(self, key: Key) -> T | None:
        if not self._keys or self._last is None or self._last.done():
            self._last = asyncio.create_task(self._run_after(self._last))
        self._keys.add(key)
        return (await asyncio.shield(self._last)).get(key)

    async def _run_after(self, before: asyncio.Task[Mapping[Key, T]] | None) -> Mapping[Key, T]:
        if before and not before.done():
            await asyncio.wait([before])
        keys, self._keys = self._keys, set()
        return await in_database(self._work, keys)


def discard_dead_connections() -> None:
    """Call when this thread's connection has failed.

    Left alone, the pool would find its dead ones singly and pause after each, failing pages long after a restart.
    """
    global _failures
    _failures += 1
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.check()


def _run(work: Callable[[], T], asked_at: float) -> T:
    """When one thread's connection has failed, the others' probably will too, so each takes a new one."""
    global _failures, _gave_up_at
    if asked_at < _gave_up_at:  # if each in the queue had a wait of its own, the queue would grow for the whole outage
        raise OperationalError("no connection could be had")
    if getattr(_this_thread, "failures_seen", 0) != _failures:
        _this_thread.failures_seen = _failures
        connection.close()
    try:
        return work()
    except Error as error:
        _failures += 1
        if isinstance(error.__cause__, PoolTimeout):
            _gave_up_at = monotonic()
        raise
