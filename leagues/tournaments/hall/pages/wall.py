"""The wall display."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.links import is_local, link_for_others
from games.players.accounts.identity import current_player
from leagues.tournaments.access import find
from leagues.tournaments.hall.directing import require_hall
from leagues.tournaments.live.page import Page


@require_safe
@never_cache
def wall(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = find(current_player(request), tournament_id)
    require_hall(tournament)
    link = link_for_others(request, tournament.get_absolute_url())
    context = {
        "tournament": tournament,
        "parts": Page(tournament, ()).wall,
        "link": link,
        "is_local": is_local(link),
        "now": timezone.now(),
    }
    return render(request, "tournaments/hall/room/wall.html", context)
