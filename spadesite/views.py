"""The home page, and what lets a browser install the site on a home screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.players.accounts.identity import current_player
from games.tables.choosing.featured import featured_games
from games.tables.choosing.usual import usual_game
from games.tables.web.forms import BotLevelForm
from games.venue.banner import Banner, banner_of
from games.venue.branding import site_name
from games.venue.current import venue
from spadesite.home import whats_on


def site_context(request: HttpRequest) -> dict[str, object]:
    def site_banner() -> Banner:
        found = venue()
        player = current_player(request) if found.maintenance_at else None
        return banner_of(found, player.time_zone if player else "")

    return {"site_name": site_name(), "venue": venue(), "site_banner": site_banner}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    usual = usual_game(player)
    context = {
        "usual": usual,
        "level": BotLevelForm(initial={"bot": usual.bot})["bot"],
        "featured": featured_games(),
    }
    return render(request, "home.html", context | whats_on(player))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"app/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": site_name(),
        "description": _("Play Spades with friends or bots. Free, with no sign-up."),
        "id": "/",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f2a1f",
        "theme_color": "#0f2a1f",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, as a worker controls only the paths below its own."""
    return render(request, "service_worker.js", content_type="text/javascript")
