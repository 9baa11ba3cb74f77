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

logger = logging.getLogger(__name__)

_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process id: a forked worker inherits the loop but not its thread
_starting = Lock()


def broadcast(group: str, message: dict[str, Any]) -> None:
    """A push is a hint. If it is lost, the sockets' pulse finds the change in the database."""
    contextvars.Context().run(asyncio.run_coroutine_threadsafe, _send(group, message), _loop())


def send_from_this_loop() -> None:
    _loops[os.getpid()] = asyncio.get_running_loop()


async def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await layer.group_send(group, message)
    except Exception as error:
        logger.warning("A push was not sent: %s", error)


def _loop() -> asyncio.AbstractEventLoop:
    with _starting:
        loop = _loops.get(os.getpid())
        if loop is None or loop.is_closed():
            loop = _loops[os.getpid()] = asyncio.new_event_loop()
            Thread(target=loop.run_forever, name="broadcast", daemon=True).start()
        return loop
