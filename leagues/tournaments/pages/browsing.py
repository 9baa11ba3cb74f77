from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.players.accounts.identity import current_player
from games.players.web.paging import page_of
from leagues.tournaments import listing

_MOST_LIVE = 100


@require_safe
@never_cache
def tournaments(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request)
    context = {
        "on_now": listing.on_now(viewer)[:_MOST_LIVE],
        "coming": listing.coming(viewer)[:_MOST_LIVE],
        "page": page_of(request, listing.finished(viewer)),
    }
    return render(request, "tournaments/browsing/list.html", context)
