"""One periodic check for all of a process's sockets of a kind, in place of one for each."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, ClassVar, Generic, TypeVar
from weakref import WeakSet

from games.live.outages import is_outage

logger = logging.getLogger(__name__)
Socket = TypeVar("Socket")

_IN_A_PART = 200  # sockets. A check of a thousand at once would hold up every move for 50 ms


class PeriodicCheck(Generic[Socket]):
    """Calls `check` with the open sockets every so many seconds, for as long as there are any.

    With `part_by`, a crowd is checked in parts spread over that time. Sockets with the same key are in the same part.
    """

    _all: ClassVar[WeakSet["PeriodicCheck[Any]"]] = WeakSet()

    def __init__(
        self,
        seconds: float,
        check: Callable[[list[Socket]], Awaitable[None]],
        part_by: Callable[[Socket], Hashable] | None = None,
    ) -> None:
        self.seconds = seconds
        self.check = check
        self.part_by = part_by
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
            parts = 1 + len(self.sockets) // _IN_A_PART if self.part_by else 1
            for part in range(parts):
                await asyncio.sleep(self.seconds / parts)
                if sockets := [socket for socket in self.sockets if self._key(socket) % parts == part]:
                    await self._check(sockets)

    def _key(self, socket: Socket) -> int:
        return hash(self.part_by(socket)) if self.part_by else 0

    async def _check(self, sockets: list[Socket]) -> None:
        try:
            await self.check(sockets)
        except Exception as error:
            if is_outage(error):
                logger.warning("A periodic check could not be made: %s", error)
            else:
                logger.exception("A periodic check failed")
