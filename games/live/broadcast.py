"""Sending to a group of sockets from any thread, without waiting.

Sends run on one long-lived event loop. In the web process that is the server's own, because the in-memory channel
layer is not thread-safe. Elsewhere it is a loop of our own, so that the Redis connection outlives each message.
"""

import asyncio
import contextvars
import logging
import os
from threading import Lock, Thread
from typing import Any

from channels.layers import get_channel_layer

from games.live.layer import Push, RedisLayer

logger = logging.getLogger(__name__)

_BETWEEN_BATCHES = 0.025  # seconds. A lone push goes at once, and a busy process makes 40 round trips a second


class _Outbox:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self._lock = Lock()
        self._waiting: list[Push] = []
        self._is_sending = False

    def post(self, push: Push) -> None:
        with self._lock:
            self._waiting.append(push)
            was_sending, self._is_sending = self._is_sending, True
        if not was_sending:
            contextvars.Context().run(asyncio.run_coroutine_threadsafe, self._send_all(), self.loop)

    def _take(self) -> list[Push]:
        with self._lock:
            batch, self._waiting = self._waiting, []
            self._is_sending = bool(batch)
        return batch

    async def _send_all(self) -> None:
        while batch := self._take():
            try:
                await _send(batch)
            except Exception as error:
                logger.warning("A push was not sent: %s", error)


_outboxes: dict[int, _Outbox] = {}  # by process id: a forked worker inherits the loop but not its thread
_starting = Lock()


def broadcast(group: str, message: dict[str, Any]) -> None:
    """A push is a hint. If it is lost, the sockets' periodic check finds the change in the database."""
    _outbox().post((group, message | {"group": group}))


def send_from_this_loop() -> None:
    loop, outbox = asyncio.get_running_loop(), _outboxes.get(os.getpid())
    if outbox is None or outbox.loop is not loop:
        _outboxes[os.getpid()] = _Outbox(loop)


async def _send(batch: list[Push]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    if isinstance(layer, RedisLayer):
        await layer.send_batch(batch)
        await asyncio.sleep(_BETWEEN_BATCHES)
    else:
        for group, message in batch:
            await layer.group_send(group, message)


def _outbox() -> _Outbox:
    with _starting:
        outbox = _outboxes.get(os.getpid())
        if outbox is None or outbox.loop.is_closed():
            outbox = _outboxes[os.getpid()] = _Outbox(asyncio.new_event_loop())
            Thread(target=outbox.loop.run_forever, name="broadcast", daemon=True).start()
        return outbox
