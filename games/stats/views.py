from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.players.accounts.identity import current_player
from games.players.models import Player, member_named
from games.players.web.paging import page_of
from games.stats import pages, queries
from games.stats.forms import WhichGamesForm

RECORDS_A_PAGE = 15


@require_safe
@never_cache
def own_numbers(request: HttpRequest) -> HttpResponse:
    return _numbers(request, current_player(request))


@require_safe
def member_numbers(request: HttpRequest, username: str) -> HttpResponse:
    player = member_named(username) if username.isprintable() else None
    if player is None or not player.has_profile:
        raise Http404
    return _numbers(request, player)


def _numbers(request: HttpRequest, player: Player | None) -> HttpResponse:
    viewer, form = current_player(request), WhichGamesForm(request.GET)
    every_game = queries.games_of(player) if player else queries.counted_seats().none()
    chosen = form.narrow(every_game)
    page = page_of(request, queries.company(chosen, viewer), RECORDS_A_PAGE)
    badges = queries.badges_of(every_game)
    context = {
        "player": player,
        "is_own": player == viewer,
        "form": form,
        "page": page,
        "records": queries.records(page),
        "badges": badges,
        "earned": sum(badge.games > 0 for badge in badges),
        **pages.details_of(chosen),
    }
    return render(request, "stats/numbers.html", context, status=400 if form.errors else 200)
