"""Database work from the event loop."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async

P = ParamSpec("P")
T = TypeVar("T")

# Channels' default is one thread for the whole process, on which a slow query would stall every table.
_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="database")


async def in_database(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    result: T = await database_sync_to_async(work, thread_sensitive=False, executor=_threads)(*args, **kwargs)
    return result
