"""Everyone who follows one table from this process."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from games.live.subscriptions import listen, stop_listening
from games.tables.state import TableState
from games.tables.storage.codec import decode
from games.tables.storage.store import table_group

logger = logging.getLogger(__name__)

Viewer = Callable[[TableState], Awaitable[None]]


class Audience:
    """They share each new state, and a move that one of them makes reaches the rest without a trip to Redis."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.latest: TableState | None = None
        self._viewers: list[Viewer] = []

    @staticmethod
    def of(table_id: str) -> "Audience":
        return _audiences.get(table_id) or Audience(table_id)

    async def join(self, viewer: Viewer) -> None:
        """Call `leave` afterwards, even if this raises."""
        _audiences[self.table_id] = self
        self._viewers.append(viewer)
        await listen(table_group(self.table_id), self._hear)  # once for each, so that each waits to be subscribed

    async def leave(self, viewer: Viewer) -> None:
        self._viewers.remove(viewer)
        if not self._viewers:
            del _audiences[self.table_id]
        await stop_listening(table_group(self.table_id), self._hear)

    async def show(self, state: TableState) -> None:
        if self._is_news(state.version):
            self.latest = state
            for viewer in list(self._viewers):
                try:
                    await viewer(state)
                except Exception:  # one page's trouble must not reach the others, or the page that moved
                    logger.exception("A page at table %s was not shown a move", self.table_id)

    async def _hear(self, push: dict[str, Any]) -> None:
        if self._is_news(push["version"]):
            await self.show(decode(push["state"]))

    def _is_news(self, version: int) -> bool:
        return self.latest is None or version > self.latest.version


_audiences: dict[str, Audience] = {}
