"""Which requests count against which limit. Guests, and each host's tables, are counted where they are made."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.live import limits
from games.live.outages import OUTAGES
from games.live.refusals import TooMany
from games.players.accounts.identity import account_holder
from spadesite.middleware.refusals import outage_page, refusal_page

_OPENING_A_TABLE = (
    *("play-now", "new-table", "learn", "table-rematch", "replay-play", "upload-play", "friend-play"),
    *("league-step:open-table", "api:create_table"),
)
_POSTS = {
    **dict.fromkeys(["account_login", "admin:login", "delete-account"], ("logins-address",)),  # each tries a password
    "account_signup": ("sign-ups-address",),
    **dict.fromkeys(["replay-review", "upload-review"], ("reviews", "reviews-address")),
    **dict.fromkeys(["upload", "season-roster"], ("uploads", "uploads-address")),
    "table-hint": ("hints", "hints-address"),
    **dict.fromkeys(_OPENING_A_TABLE, ("tables-address",)),
    "ranked-bots": ("tables", "tables-address"),  # a rated table has no host to count it against
    "ranked-invite": ("invitations",),
}
_GETS = dict.fromkeys(["download-data", "download-games"], ("downloads", "downloads-address"))


class Throttle(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        assert request.resolver_match is not None
        route = request.resolver_match.view_name
        if route == "league-step":
            route += f":{request.resolver_match.kwargs['name']}"
        try:
            for limit in (_POSTS if request.method == "POST" else _GETS).get(route, ()):
                if limit.endswith("-address"):
                    limits.spend_by_address(limit.removesuffix("-address"), request)
                elif player := account_holder(request):
                    limits.spend(limit, player.pk)
        except TooMany as refusal:
            return refusal_page(request, refusal)
        except OUTAGES as error:  # Django calls no `process_exception` for a middleware's own
            return outage_page(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 429:
            response.headers.setdefault("Retry-After", "60")  # allauth's own limits are all by the minute
        return response
