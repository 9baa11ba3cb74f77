"""The tags for a page's `preview` block. A page is kept out of search engines unless it is known to belong there."""

from datetime import date

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.templatetags.static import static

from games.live.links import link_for_others
from games.replays.sources import Source
from games.tables.board.table_view import TableView
from leagues.tournaments.access import is_listed
from leagues.tournaments.models import Tournament
from spadesite.sharing import previews
from spadesite.sharing.crawling import is_lasting
from spadesite.sharing.previews import Preview

register = template.Library()
_SECRETS = {"key", "token"}  # what a route calls the part of its address that lets someone in


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context, preview: Preview | None = None, indexed: bool = False) -> str:
    request: HttpRequest | None = getattr(context, "request", None)  # the 500 and 503 pages have none
    route = request.resolver_match if request else None
    preview = preview or previews.BY_ROUTE.get(route.view_name if route else "", previews.SITE)
    values: dict[str, object] = {
        "preview": preview,
        "site_name": context.get("site_name"),
        "picture": _absolute(request, static(f"app/previews/{preview.picture}.png")),
    }
    if request and route and not _SECRETS & route.kwargs.keys():
        values["address"] = _absolute(request, request.get_full_path())
        values["indexed"] = (indexed or is_lasting(route.view_name)) and not request.GET  # filters and pages never end
    return render_to_string("sharing/preview.html", values)


@register.simple_tag(takes_context=True)
def table_preview(context: template.Context, table: TableView, has_spectators: bool) -> str:
    return link_preview(context, previews.of_table(table, has_spectators))


@register.simple_tag(takes_context=True)
def replay_preview(context: template.Context, source: Source, table: TableView) -> str:
    return link_preview(context, previews.of_replay(source, table))


@register.simple_tag(takes_context=True)
def tournament_preview(context: template.Context, tournament: Tournament) -> str:
    return link_preview(context, previews.of_tournament(tournament), indexed=is_listed(tournament))


@register.simple_tag(takes_context=True)
def day_preview(context: template.Context, day: date) -> str:
    return link_preview(context, previews.of_day(day), indexed=True)


def _absolute(request: HttpRequest | None, path: str) -> str:
    try:
        return link_for_others(request, path) if request else settings.SITE_URL + path
    except DisallowedHost:  # this is the page that says so
        return settings.SITE_URL + path
