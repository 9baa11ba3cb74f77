"""A file that is sent as it is made, so that its size costs no memory."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

_BLOCK = 256 * 1024  # characters: some twenty games
_SWITCH_INTERVAL = 0.0001  # seconds

# Downloads take turns on one thread. With one each, they would crowd the event loop and the bots out of the GIL.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="downloads")


class Download(StreamingHttpResponse):
    """`pieces` may query, but may hold no cursor or transaction across a `yield`: the connection is given back.

    To middleware it is a synchronous stream. GZipMiddleware would make an asynchronous one into many archives, end to
    end, of which a browser saves only the first.
    """

    def __init__(self, request: HttpRequest, pieces: Iterable[str], filename: str, content_type: str) -> None:
        super().__init__(() if request.method == "HEAD" else _blocks(pieces), content_type)
        self["Content-Disposition"] = str(content_disposition_header(as_attachment=True, filename=filename))

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Django's own reads the whole of a synchronous stream before it sends any."""
        await sync_to_async(close_old_connections)()  # the view's, or it would be held until the last byte
        loop, blocks = asyncio.get_running_loop(), iter(self)
        while (block := await loop.run_in_executor(_thread, _next_block, blocks)) is not None:
            yield block


def _next_block(blocks: Iterator[bytes]) -> bytes | None:
    """Meanwhile, any other thread gets the GIL as soon as it asks. Python would make it wait 5 ms after each I/O."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_INTERVAL)
    try:
        return next(blocks, None)
    finally:
        sys.setswitchinterval(usual)
        close_old_connections()


def _blocks(pieces: Iterable[str]) -> Iterator[str]:
    block, size = [], 0
    for piece in pieces:
        block.append(piece)
        size += len(piece)
        if size >= _BLOCK:
            yield "".join(block)
            block, size = [], 0
    yield "".join(block)
