"""Two things that daphne does not do for a streamed response: wait for a slow client, and hang up if it fails."""

import asyncio
import logging
from types import SimpleNamespace
from typing import Any

from channels.middleware import BaseMiddleware

logger = logging.getLogger(__name__)

_PATIENCE = 300  # seconds for which a client may read nothing


class MindStreams(BaseMiddleware):
    """It must be the outermost application, as it finds the connection through daphne's own `send`.

    daphne answers a failure with an error page. Once a response has begun, that raises in its housekeeping loop, which
    never runs again, and the client waits for ever.
    """

    inner: Any

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        request: Any = next(iter(getattr(send, "args", ())), None)
        if scope["type"] != "http" or not hasattr(request, "registerProducer"):
            return await self.inner(scope, receive, send)
        is_streaming = False

        async def send_at_the_clients_pace(message: Any) -> None:
            nonlocal is_streaming
            if message["type"] == "http.response.start":
                is_streaming = all(name.lower() != b"content-length" for name, _value in message.get("headers", ()))
            if is_streaming and message.get("more_body") and request.channel:
                await _send_and_drain(request, send, message)
            else:
                await send(message)

        try:
            return await self.inner(scope, receive, send_at_the_clients_pace)
        except Exception as error:
            if not is_streaming:
                raise
            if isinstance(error, TimeoutError):
                logger.warning("%s was cut short, as its client stopped reading", scope["path"])
            else:
                logger.exception("%s was cut short", scope["path"])
            if request.channel:
                request.transport.abortConnection()  # with no last chunk, so the client knows that it is not whole


async def _send_and_drain(request: Any, send: Any, message: Any) -> None:
    """Twisted pauses a producer while its buffer is full."""
    room = asyncio.Event()
    room.set()
    producer = SimpleNamespace(pauseProducing=room.clear, resumeProducing=room.set, stopProducing=room.set)
    request.registerProducer(producer, streaming=True)
    try:
        await send(message)
        async with asyncio.timeout(_PATIENCE):
            await room.wait()
    finally:
        if request.channel:
            request.unregisterProducer()
