"""A tournament sends hundreds of people to their tables in one second. Their pages are made a few at a time.

Django would give each a thread at once. Most would then wait too long for a database connection, and get a 503.
"""

import asyncio
import re
from contextlib import AsyncExitStack, suppress
from typing import Any

_CROWDED = re.compile(r"/(tables|tournaments)/[^/]+/")
AT_ONCE = 2
PATIENCE = 45.0  # seconds. In an outage every page is slow, and the line must not grow for ever


class TakeTurns:
    def __init__(self, application: Any) -> None:
        self.application = application
        self._places = asyncio.Semaphore(AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        async with AsyncExitStack() as turn:

            async def send_and_make_way(message: dict[str, Any]) -> None:
                await turn.aclose()  # the page is made, and a slow reader must not keep the place
                await send(message)

            if scope["method"] == "GET" and _CROWDED.fullmatch(scope["path"]):
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE):
                        await turn.enter_async_context(self._places)
            await self.application(scope, receive, send_and_make_way)
