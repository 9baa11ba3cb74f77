"""One channel for all of a process's sockets.

With a channel each, as Channels would have it, every push is queued and decoded once for each socket, and every
socket pays for a queue, two tasks and a subscription.
"""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import get_channel_layer

from games.live.fragments import pin_language

logger = logging.getLogger(__name__)

Listener = Callable[[dict[str, Any]], Awaitable[None]]  # it holds up every other push, so it must not wait for long


class _Subscriptions:
    def __init__(self) -> None:
        self.layer: Any = get_channel_layer()
        self.listeners: dict[str, list[Listener]] = {}
        self.channel = ""
        self.opening = asyncio.Lock()
        self.relay: asyncio.Task[None] | None = None

    async def open(self) -> None:
        async with self.opening:
            if not self.relay:
                self.channel = await self.layer.new_channel()
                self.relay = asyncio.create_task(self._relay(), context=contextvars.Context())

    async def close(self) -> None:
        if self.relay:
            await asyncio.sleep(0)  # a receive that is cancelled before it has begun would not give up the channel
            self.relay.cancel()
            await asyncio.wait([self.relay])

    async def _relay(self) -> None:
        pin_language()
        while True:
            try:
                push = await self.layer.receive(self.channel)
                for listener in list(self.listeners.get(push["group"], ())):
                    await listener(push)
            except Exception:
                logger.exception("A push was not heard. Only those sent with `broadcast` name their group")


_by_loop: dict[asyncio.AbstractEventLoop, _Subscriptions] = {}


async def listen(group: str, listener: Listener) -> None:
    """Call `stop_listening` afterwards, even if this raises."""
    loop = asyncio.get_running_loop()
    shared = _by_loop[loop] = _by_loop.get(loop) or _Subscriptions()
    shared.listeners.setdefault(group, []).append(listener)
    await shared.open()
    await shared.layer.group_add(group, shared.channel)


async def stop_listening(group: str, listener: Listener) -> None:
    loop = asyncio.get_running_loop()
    shared = _by_loop[loop]
    shared.listeners[group].remove(listener)
    if shared.listeners[group]:
        return
    del shared.listeners[group]
    is_last = not shared.listeners
    if is_last:
        del _by_loop[loop]
    await shared.layer.group_discard(group, shared.channel)
    if is_last:
        await shared.close()
