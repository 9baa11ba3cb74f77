"""The pages on which a league is read."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRedirect

from games.live.htmx import HtmxRequest
from games.live.refusals import Refused
from games.players.accounts.identity import current_player
from games.players.web.paging import page_of
from games.tables.models import Status, Table
from games.tables.storage.codec import stored_rules
from games.tables.wording.rules import describe, rules_title
from leagues.pairing.states import Change
from leagues.seasons.access import is_member, members_of, organises, own_leagues, visible_leagues
from leagues.seasons.club.membership import was_removed
from leagues.seasons.club.tables import waiting_tables
from leagues.seasons.entries.entering import takes_entries
from leagues.seasons.entries.invitations import invitation_for
from leagues.seasons.models import Fixture, League, Outcome, Round, RoundStatus, Season
from leagues.seasons.pages import grids
from leagues.seasons.pages.briefing import briefing
from leagues.seasons.pages.finding import find
from leagues.seasons.queries import current_season, fixtures_of, named_entries, named_fixtures
from leagues.seasons.results import calendars, exports, no_shows
from leagues.seasons.results.recording import verdict_to_restore
from leagues.seasons.results.spreadsheets import as_download
from leagues.seasons.schedule import arranging, honours
from leagues.seasons.standings import criteria, matchpoints_by_deal, standings
from leagues.seasons.verdicts import Verdict


def leagues(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, Any] = {"page": page_of(request, visible_leagues(player)), "own": own_leagues(player)}
    context["may_start"] = settings.MEMBER_LEAGUES or (player and player.is_staff)
    if player and not player.is_guest:
        context["fixtures"] = fixtures_of(player).filter(outcome=Outcome.PENDING)[:20]
        feed = reverse("league-calendar", args=[calendars.calendar_token(player)])
        context["feed"] = request.build_absolute_uri(feed)
    return render(request, "seasons/leagues.html", context)


@vary_on_headers("HX-Request")
def league(request: HtmxRequest, slug: str) -> HttpResponse:
    found, player = find(request, League, slug=slug), current_player(request)
    if request.htmx and "live" not in request.GET:
        return render(request, "seasons/club/from_the_table.html", {"league": found})
    belongs = is_member(player, found)
    tables = [_table_row(table) for table in waiting_tables(player, found)[:20]] if player and belongs else []
    if request.htmx:
        return render(request, "seasons/club/tables.html", {"league": found, "tables": tables})
    context = {
        "league": found,
        "organising": organises(player, found),
        "belongs": belongs,
        "may_join": not (belongs or found.is_hidden or (player and was_removed(player, found))),
        "member_count": members_of(found).count(),
        "tables": tables,
        "current": current_season(found),
        "seasons": found.seasons.reverse(),
        "champions": named_entries().filter(season__league=found, is_champion=True).order_by("division__level"),
        "page": page_of(request, found.announcements.select_related("author")),
    }
    return render(request, "seasons/league.html", context)


def league_log(request: HttpRequest, slug: str) -> HttpResponse:
    found = find(request, League, slug=slug)
    context = {
        "league": found,
        "season": current_season(found),  # for its time zone
        "page": page_of(request, found.log.select_related("actor")),
    }
    return render(request, "seasons/log.html", context)


@vary_on_headers("HX-Request")
def season_standings(request: HtmxRequest, pk: int) -> HttpResponse:
    season = find(request, Season, pk=pk)
    if request.htmx and "live" not in request.GET:
        return render(request, "seasons/parts/from_the_table.html", {"season": season})
    tables = standings(season)
    latest = [snapshot for division in tables if (snapshot := division.snapshots.first())]
    movement = {row["entry"]: row["movement"] for snapshot in latest for row in snapshot.rows}
    has_results = any(row.played for rows in tables.values() for row in rows)
    earned = honours.next_divisions(season, tables) if has_results else {}
    context = {
        "tables": [
            (division, [(row, movement.get(row.entry.pk, 0), earned.get(row.entry, division)) for row in rows])
            for division, rows in tables.items()
        ],
        "is_held": any(round_.hides_points for round_ in season.rounds.filter(status=RoundStatus.OPEN)),
        "ranked_on": latest[0].date if latest else None,
        "criteria": criteria(season),
        "brackets": grids.brackets(season).items(),
        "open_tables": Table.objects.filter(status=Status.WAITING, event_url=season.get_absolute_url())[:10],
    }
    return _season_page(request, season, "standings", context)


def season_schedule(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Season, pk=pk)
    rounds = list(season.rounds.all())
    shown = _chosen_round(rounds, request.GET.get("round", ""))
    visible = shown and (shown.status != RoundStatus.DRAFT or organises(current_player(request), season.league))
    fixtures = (
        named_fixtures().filter(round=shown).order_by("division__level", "pk") if visible else Fixture.objects.none()
    )
    context = {"rounds": rounds, "round": shown, "visible": visible, "page": page_of(request, fixtures, 100)}
    return _season_page(request, season, "schedule", context)


def season_crosstable(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Season, pk=pk)
    crosstable, player = grids.Crosstable(season), current_player(request)
    pages = crosstable.pages()
    rows = (row for table in crosstable.standings.values() for row in table)
    own = (row.rank for row in rows if player and player in (member.player for member in row.entry.members.all()))
    places = _chosen_places(pages, request.GET.get("from", ""), next(own, 1))
    tables = [(division, crosstable.standings[division], lines) for division, lines in crosstable.lines(places).items()]
    return _season_page(request, season, "crosstable", {"tables": tables, "pages": pages, "places": places})


def season_entries(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Season, pk=pk)
    entries = named_entries().filter(season=season).order_by("status", "division__level", "pk")
    context = {
        "page": page_of(request, entries, 100),
        "origin": request.build_absolute_uri("/").removesuffix("/"),
        "has_divisions": season.divisions.count() > 1,
    }
    return _season_page(request, season, "entries", context)


def season_rules(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Season, pk=pk)
    context = {
        "title": rules_title(season.game_rules),
        "rules": describe(season.game_rules),
        "criteria": criteria(season),
    }
    return _season_page(request, season, "rules", context)


def season_csv(request: HttpRequest, pk: int, part: str) -> HttpResponse:
    season = find(request, Season, pk=pk)
    content = exports.standings_csv(season) if part == "standings" else exports.results_csv(season)
    return as_download(content, f"{season.league.slug}-{slugify(season.name)}-{part}")


@never_cache
def fixture(request: HtmxRequest, pk: int) -> HttpResponse:
    found = find(request, named_fixtures(), pk=pk)
    player = current_player(request)
    place = found.place_of(player)
    if request.htmx:
        if "live" not in request.GET:
            return render(request, "seasons/parts/from_the_table.html", {"season": found.season})
        if place and found.table_id and found.is_pending:  # the last player has just checked in
            return HttpResponseClientRedirect(reverse("table", args=[found.table_id]))
    context = {
        "fixture": found,
        "season": found.season,
        "place": place,
        "is_open": found.round.status == RoundStatus.OPEN and found.allows(Change.START),
        "deals": matchpoints_by_deal(found),
        "sides": [[(seat, arranging.is_checked_in(seat)) for seat in side] for side in found.sides()],
        "reported": found.reported and list(zip(found.side_names(), found.reported, strict=True)),
        "reported_winner": "" if found.reported_winner is None else found.side_names()[found.reported_winner],
        "reporters": found.reported_by and found.side_names()[found.reported_by.side],
        "checked_in": place and arranging.is_checked_in(place),
        "no_shows": place and no_shows.no_shows(found, place),
        "organising": (organising := organises(player, found.league)),
        "can_undo": organising and _can_undo(found),
        "log": found.league.log.filter(url=found.get_absolute_url()).select_related("actor")[:30],
    }
    return render(request, "seasons/fixture.html", context)


def _table_row(table: Table) -> tuple[Table, str, int]:
    free = sum(not (seat.player_id or seat.bot) for seat in table.seats.all())
    return table, table.rules_name or rules_title(stored_rules(table.rules)), free


def _can_undo(fixture: Fixture) -> bool:
    try:
        return verdict_to_restore(fixture) != Verdict.of(fixture)
    except Refused:
        return False


def _chosen_round(rounds: list[Round], asked: str) -> Round | None:
    named = [round_ for round_ in rounds if str(round_.number) == asked]
    unfinished = [round_ for round_ in rounds if round_.status != RoundStatus.CLOSED]
    return next(iter(named or unfinished or rounds[-1:]), None)


def _chosen_places(pages: list[range], asked: str, own_place: int) -> range:
    named = [places for places in pages if str(places.start) == asked]
    return (named or [places for places in pages if own_place in places])[0]


def _season_page(request: HttpRequest, season: Season, tab: str, context: dict[str, Any]) -> HttpResponse:
    player = current_player(request)
    own = fixtures_of(player).filter(round__season=season, outcome=Outcome.PENDING)[:3] if player else []
    organising = organises(player, season.league)
    shared = {
        "season": season,
        "tab": tab,
        "organising": organising,
        "briefing": organising and briefing(season),
        "own_entry": player and named_entries().filter(season=season, members__player=player).first(),
        "own_fixtures": own,
        "invitation": player and invitation_for(player, season),
        "takes_entries": takes_entries(season),
        "next_draft": season.rounds.filter(status=RoundStatus.DRAFT).first(),
        "applications": season.entries.filter(status="applied").count(),
        "champions": named_entries().filter(season=season, is_champion=True).order_by("division__level"),
    }
    return render(request, f"seasons/{tab}.html", shared | context)
