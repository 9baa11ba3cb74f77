from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.live.htmx import HtmxRequest
from games.players.accounts.identity import current_player
from games.players.models import member_named
from games.players.web.paging import page_of
from games.stats.pages import summary_of
from leagues.ratings import boards, scale
from leagues.ratings.models import Pool, RatedGame
from leagues.ratings.web import profiles

PLACES_A_PAGE = 50
GAMES_A_PAGE = 15


@require_safe
def leaderboard(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    viewer = current_player(request)
    slug = slug or boards.first_pool_for(viewer)
    if slug not in Pool.values:
        raise Http404
    try:
        until = date.fromisoformat(request.GET["date"]) if "date" in request.GET else date.max
    except ValueError:
        return HttpResponseBadRequest(_("Give the date as year-month-day."), content_type="text/plain")
    board = boards.latest_board(slug, until)
    context = {
        "pool": Pool(slug),
        "pools": list(Pool),
        "board": board,
        "earlier": board and boards.board_before(board),
        "page": page_of(request, boards.places_on(board), PLACES_A_PAGE),
        "own_place": viewer and boards.place_of(viewer, board),
        "own_rating": viewer and viewer.ratings.filter(pool=slug).first(),
        "next_at": boards.next_snapshot_at(),
        "provisional_games": scale.PROVISIONAL_GAMES,
        "idle_days": boards.IDLE_AFTER.days,
    }
    return render(request, "ratings/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = member_named(username) if username.isprintable() else None
    if player is None or not player.is_active:
        raise Http404
    viewer = current_player(request)
    page = page_of(request, profiles.finished_tables(player), GAMES_A_PAGE)
    context = {
        "player": player,
        "forms": profiles.forms_of(player),
        "numbers": summary_of(player, viewer),
        "page": page,
        "games": profiles.recent_games(page, player, viewer),
    }
    return render(request, "ratings/profile.html", context)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def rated_game(request: HtmxRequest, table_id: str) -> HttpResponse:
    game = get_object_or_404(RatedGame.objects.select_related("table"), pk=table_id)
    entries = list(game.entries.select_related("player").order_by("side", "seat"))
    viewer = current_player(request)
    context = {
        "game": game,
        "entries": entries,
        "own": next((entry for entry in entries if entry.player == viewer), None),
        "own_rating": viewer and viewer.ratings.filter(pool=game.pool).first(),
    }
    return render(request, "ratings/changes.html" if request.htmx else "ratings/game.html", context)
