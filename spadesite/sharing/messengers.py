"""A messenger shows no preview of a page that comes with an error status.

Its fetch has no cookie, so it is refused a private table that the people in the chat may open. It is sent that same
refusal, whose preview tells nothing, as a 200.
"""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from spadesite.sharing.previews import BY_ROUTE

# Others go by one of these names: iMessage and Telegram by Twitter's, and Signal by WhatsApp's.
_MESSENGER = re.compile(
    r"facebookexternalhit|twitterbot|whatsapp/|slackbot|discordbot|skypeuripreview|linkedinbot", re.I
)


def previews_of_refusals(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code in (403, 404) and _wants_a_preview(request):
            response.status_code = 200
            add_never_cache_headers(response)
        return response

    return middleware


def _wants_a_preview(request: HttpRequest) -> bool:
    route = request.resolver_match
    is_shared = request.method in ("GET", "HEAD") and route is not None and route.view_name in BY_ROUTE
    return is_shared and bool(_MESSENGER.search(request.headers.get("User-Agent", "")))
