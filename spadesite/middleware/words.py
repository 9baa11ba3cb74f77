"""A page says "books" or "tricks" as its visitor prefers. The API's answers are the same for everyone."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest
from django.utils.decorators import sync_and_async_middleware

from games.live.words import Reader, for_reader, reader
from games.players.accounts.identity import current_player
from games.players.preferences import prefers_tricks


@sync_and_async_middleware
def visitors_words(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    async def respond(request: HttpRequest) -> Any:
        before = reader.set(_reader_of(request))
        try:
            return await get_response(request)
        finally:
            reader.reset(before)

    if iscoroutinefunction(get_response):
        return respond
    return lambda request: for_reader(_reader_of(request), get_response, request)


def _reader_of(request: HttpRequest) -> Reader | None:
    return None if request.path.startswith("/api/") else Reader(lambda: prefers_tricks(current_player(request)))
