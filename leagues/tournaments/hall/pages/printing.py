"""Pages for paper, and the results for a spreadsheet."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live.links import is_local, link_for_others
from games.live.refusals import BadRequest
from games.players.accounts.identity import current_player, logged_in
from games.tables.wording.rules import describe, differences, rules_title
from leagues.seasons.results.spreadsheets import as_download
from leagues.tournaments.access import find, hosts, require_host
from leagues.tournaments.hall.cards import card_path
from leagues.tournaments.hall.directing import require_hall
from leagues.tournaments.hall.paper import exports
from leagues.tournaments.hall.paper.charts import BeforeTheDraw, charts
from leagues.tournaments.hall.paper.rounds import rounds, standings
from leagues.tournaments.hall.paper.slips import layout_for, pages_of_slips
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import EntryStatus, Tournament

_EXPORTS = {"games": exports.games_csv, "standings": exports.standings_csv}


@require_safe
@never_cache
def printed(request: HttpRequest, tournament_id: str, what: str) -> HttpResponse:
    tournament = find(current_player(request), tournament_id)
    require_hall(tournament)
    progress = _bracket if tournament.is_knockout else _rounds
    pages = {"bracket": progress, "cards": _cards, "slips": _slips, "rules": _rules}
    if what not in pages:
        raise Http404
    return pages[what](request, tournament)


@require_safe
@never_cache
def results_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, part = find(current_player(request), tournament_id), request.GET.get("part", "games")
    if part not in _EXPORTS:
        raise BadRequest(_("The part to download is “games” or “standings”."))
    return as_download(_EXPORTS[part](Reading(tournament, ())), f"{slugify(tournament.name) or tournament.pk}-{part}")


def _bracket(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    reading = Reading(tournament, ()) if tournament.started_at else BeforeTheDraw(tournament)
    champion = next((entry for entry in reading.entries.values() if entry.place == 1), None)
    pairs = len(reading.event.seeds)
    return _page(request, tournament, "bracket", charts=charts(reading), pairs=pairs, champion=champion)


def _rounds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    reading = Reading(tournament, ())
    undrawn = [entry for entry in reading.entries.values() if entry.status == EntryStatus.ENTERED]
    return _page(request, tournament, "rounds", standings=standings(reading), undrawn=undrawn, rounds=rounds(reading))


@login_required
def _cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Whoever has a card's link can send that table's result."""
    require_host(logged_in(request), tournament)
    numbers = range(1, tournament.hall_tables + 1)
    links = {number: link_for_others(request, card_path(tournament, number)) for number in numbers}
    return _page(request, tournament, "cards", links=links, is_local=is_local(links[1]))


def _slips(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    layout = layout_for(tournament.game_rules)
    pages = pages_of_slips(Reading(tournament, ()), layout.to_a_page)
    return _page(request, tournament, "slips", layout=layout, pages=pages, rules=tournament.game_rules)


def _rules(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rules = tournament.game_rules
    title = tournament.rules_name or rules_title(rules)
    return _page(
        request, tournament, "rules", rules=rules, title=title, sentences=describe(rules), unusual=differences(rules)
    )


def _page(request: HttpRequest, tournament: Tournament, name: str, **context: object) -> HttpResponse:
    context |= {"tournament": tournament, "name": name, "is_director": hosts(current_player(request), tournament)}
    return render(request, f"tournaments/hall/paper/{name}.html", context)
