from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.friends.rows import home_box
from games.players.accounts.identity import current_player
from games.tables.web.lobby import games_of, open_tables


def site_context(request: HttpRequest) -> dict[str, str]:
    return {"site_name": settings.SITE_NAME}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {"open_tables": open_tables(), "games": games_of(player), "friends": home_box(player)}
    return render(request, "home.html", context)
