"""Tournaments on other apps' pages, which cannot import them."""

from typing import Any

from django import template
from django.template import RequestContext
from django.utils.html import format_html

from games.players.accounts.identity import current_player
from games.players.models import Player
from leagues.seasons.access import is_member
from leagues.seasons.models import League
from leagues.seasons.times import in_words, zone_of
from leagues.tournaments import listing
from leagues.tournaments.models import Tournament

register = template.Library()
_IN_A_BOX = 5  # of each kind


@register.simple_tag(takes_context=True)
def start_time(context: RequestContext, tournament: Tournament) -> str:
    """In the reader's zone. If they have chosen none it is the host's, until `local_time.js` puts in the device's."""
    reader, start = current_player(context["request"]), tournament.start
    if reader and reader.time_zone:
        return format_html(
            '<time datetime="{}">{}</time>', start.isoformat("T", "seconds"), in_words(start, zone_of(reader, None))
        )
    return format_html(
        '<time datetime="{}" data-device-zone>{}</time>',
        start.isoformat("T", "seconds"),
        in_words(start, tournament.zone),
    )


@register.inclusion_tag("tournaments/browsing/next.html", takes_context=True)
def next_tournament(context: RequestContext) -> dict[str, Any]:
    return {"request": context.request, "tournament": listing.next_for(current_player(context.request))}


@register.inclusion_tag("tournaments/browsing/of_league.html", takes_context=True)
def league_tournaments(context: RequestContext, league: League) -> dict[str, Any]:
    viewer = current_player(context.request)
    lists = listing.on_now(viewer), listing.coming(viewer), listing.finished(viewer)
    return {
        "request": context.request,
        "league": league,
        "tournaments": [it for rows in lists for it in rows.filter(league=league)[:_IN_A_BOX]],
        "may_host": viewer is not None and (viewer.is_staff or is_member(viewer, league)),
    }


@register.inclusion_tag("tournaments/browsing/trophies.html", takes_context=True)
def trophies(context: RequestContext, player: Player) -> dict[str, Any]:
    won = listing.won_by(player, current_player(context.request))
    latest = list(won[: 2 * _IN_A_BOX])
    return {"entries": latest, "earlier": won.count() - len(latest) if len(latest) == 2 * _IN_A_BOX else 0}
