"""Which requests count against which limit. Guests, and each host's tables, are counted where they are made."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.live import limits
from games.live.refusals import TooMany
from games.players.identity import current_player
from spadesite.refusals import refusal_page

_POSTS = {
    "account_login": "logins",
    "admin:login": "logins",
    "account_signup": "sign-ups",
    "replay-review": "reviews",
    "upload-review": "reviews",
    "upload": "uploads",
    "season-roster": "uploads",
    "table-hint": "hints",
    **dict.fromkeys(["play-now", "new-table", "learn", "replay-play", "upload-play", "api:create_table"], "tables"),
}
_GETS = {"download-data": "downloads", "download-games": "downloads"}


class Throttle(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        limit = (_POSTS if request.method == "POST" else _GETS).get(request.resolver_match.view_name)
        try:
            if limit and limit in settings.RATE_LIMITS and limit != "tables" and (player := current_player(request)):
                limits.spend(limit, player.pk)
            if limit:
                limits.spend_by_address(limit, request)
        except TooMany as refusal:
            return refusal_page(request, refusal)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 429:
            response.headers.setdefault("Retry-After", "60")  # allauth's own limits are all by the minute
        return response
