"""Hundreds of people arrive in one second when a round begins, and after a restart. They are served a few at a time.

Served all at once, each would wait on all the others, until most had run out of time and the work was wasted.
"""

import asyncio
import re
from contextlib import suppress
from typing import Any

from games.live.consumer import TRY_AGAIN

_CROWDED = re.compile(r"/(tables|tournaments)/[^/]+/")
AT_ONCE, SOCKETS_AT_ONCE = 2, 32
PATIENCE = 45.0  # seconds. In an outage every page is slow, and the line must not grow for ever
SOCKETS_PATIENCE = 20.0  # static/js/socket.js waits a little longer


class _Line:
    def __init__(self, application: Any, places: int) -> None:
        self.application = application
        self._places = asyncio.Semaphore(places)

    async def _serve_in_place(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        """The place is given up with the first answer: the work is done, and a slow reader must not keep it."""
        has_place = True

        def make_way() -> None:
            nonlocal has_place
            if has_place:
                has_place = False
                self._places.release()

        def make_way_and_send(message: dict[str, Any]) -> Any:
            make_way()
            return send(message)

        try:
            await self.application(scope, receive, make_way_and_send)
        finally:
            make_way()


class TakeTurns(_Line):
    """Django would give each request a thread at once, and most would wait too long for a database connection."""

    def __init__(self, application: Any) -> None:
        super().__init__(application, AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] == "/up":  # every page that has lost its socket asks this before it tries again
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})
        elif scope["method"] == "GET" and _CROWDED.fullmatch(scope["path"]) and await self._gets_a_place():
            await self._serve_in_place(scope, receive, send)
        else:
            await self.application(scope, receive, send)

    async def _gets_a_place(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return await self._places.acquire()
        return False


class SocketsTakeTurns(_Line):
    """One that must wait is accepted first. daphne would drop its handshake in 5 s, and another is dear."""

    def __init__(self, application: Any) -> None:
        super().__init__(application, SOCKETS_AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> Any:
        if not self._places.locked():
            await self._places.acquire()
            return await self._serve_in_place(scope, receive, send)
        unread = [await receive()]
        await send({"type": "websocket.accept"})
        if not await self._waits_in_silence(receive):
            return await send({"type": "websocket.close", "code": TRY_AGAIN})

        async def receive_from_the_start() -> Any:
            return unread.pop() if unread else await receive()

        async def send_all_but_accept(message: dict[str, Any]) -> None:
            if message["type"] != "websocket.accept":
                await send(message)

        return await self._serve_in_place(scope, receive_from_the_start, send_all_but_accept)

    async def _waits_in_silence(self, receive: Any) -> bool:
        """One that leaves needs no place. Nor may it speak, as no limit counts its messages yet."""
        place, word = asyncio.create_task(self._places.acquire()), asyncio.create_task(receive())
        is_served = False
        try:
            await asyncio.wait([place, word], timeout=SOCKETS_PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            is_served = place.done() and not word.done()
        finally:
            word.cancel()
            if not place.cancel() and not is_served:
                self._places.release()
        return is_served
