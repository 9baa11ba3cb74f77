"""One periodic check for all of a process's sockets of a kind, in place of one for each."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakSet

from games.live.outages import is_outage

logger = logging.getLogger(__name__)
Socket = TypeVar("Socket")


class PeriodicCheck(Generic[Socket]):
    """Calls `check` with the open sockets every so many seconds, for as long as there are any."""

    _all: ClassVar[WeakSet["PeriodicCheck[Any]"]] = WeakSet()

    def __init__(self, seconds: float, check: Callable[[list[Socket]], Awaitable[None]]) -> None:
        self.seconds = seconds
        self.check = check
        self.sockets: set[Socket] = set()
        self._task: asyncio.Task[None] | None = None
        self._all.add(self)

    @classmethod
    def forget(cls, socket: object) -> None:
        for check in cls._all:
            check.discard(socket)

    def add(self, socket: Socket) -> None:
        self.sockets.add(socket)
        if self._task is None:
            self._task = asyncio.create_task(self._run(), context=contextvars.Context())

    def discard(self, socket: Socket) -> None:
        self.sockets.discard(socket)
        if self._task and not self.sockets:
            self._task.cancel()
            self._task = None

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(self.seconds)
            try:
                await self.check(list(self.sockets))
            except Exception as error:
                if is_outage(error):
                    logger.warning("A periodic check could not be made: %s", error)
                else:
                    logger.exception("A periodic check failed")
