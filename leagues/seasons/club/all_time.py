"""Everything that a league has played, by person and by partnership. More seasons take no more queries."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias, cast

from django.db.models import Max
from django.utils import timezone

from games.players.models import Player
from leagues.pairing.matching import Sides
from leagues.pairing.showings import Mark, Showing, forfeit_showings, game_showings
from leagues.pairing.tie_breaks import Criterion, EntryResults, rank
from leagues.seasons.club.signals import History, Title, league_history_requested
from leagues.seasons.models import Fixture, League, Outcome, Place, Round, Season
from leagues.seasons.queries import Result, named_entries
from leagues.seasons.standings import showings_given

_CRITERIA = (Criterion.WINS, Criterion.DIFFERENCE, Criterion.POINTS, Criterion.LOT)
_COUNTED = (Outcome.PLAYED, Outcome.ENTERED, Outcome.FORFEIT)

Team: TypeAlias = Mapping[int, Showing]  # one side of one game, by player


class Record(NamedTuple):
    rank: int
    players: list[Player]
    line: EntryResults
    titles: int

    @property
    def tally(self) -> list[int]:
        return [self.line.count(mark) for mark in (Mark.WIN, Mark.DRAW, Mark.LOSS)]


class AllTime(NamedTuple):
    players: list[Record]
    partners: list[Record]
    titles: list[Title]  # the latest first


def all_time(league: League) -> AllTime:
    teams, titles = list(_season_teams(league)), list(_season_titles(league))
    for _receiver, answer in league_history_requested.send(League, league=league):
        history = cast(History, answer)
        teams += chain.from_iterable(_teams_of(*game) for game in history.games)
        titles += map(Title._make, history.titles)
    titles.sort(key=lambda title: title.won_on, reverse=True)
    people = Player.objects.in_bulk({player for team in teams for player in team})
    return AllTime(_records(teams, titles, people, 1), _records(teams, titles, people, 2), titles)


def _records(teams: Sequence[Team], titles: Sequence[Title], people: Mapping[int, Player], size: int) -> list[Record]:
    """Of every `size` people who have been on a side together."""
    showings = defaultdict(list)
    for team in teams:
        for group in combinations(sorted(team.keys() & people.keys()), size):
            showings[group].append(team[group[0]])
    groups = sorted(showings)
    numbered = (it._replace(entry=number) for number, group in enumerate(groups) for it in showings[group])
    lines = rank({number: number for number in range(len(groups))}, numbered, _CRITERIA)
    won = [group for title in titles for group in combinations(sorted(title.players), size)]
    return [
        Record(place, [people[pk] for pk in groups[line.entry]], line, won.count(groups[line.entry]))
        for place, line in enumerate(lines, 1)
    ]


def _teams_of(sides: Sides, points: Sequence[int], winner: int | None) -> list[Team]:
    if points:
        showings = game_showings(sides, points, winner)
    else:
        showings = forfeit_showings(sides, {pk for side, ids in enumerate(sides) if side != winner for pk in ids})
    by_player = {showing.entry: showing for showing in showings}
    return [{player: by_player[player] for player in side} for side in sides]


def _season_teams(league: League) -> Iterator[Team]:
    """An entry's showing goes to whoever had its seats at that game."""
    rounds = Round.objects.filter(season__league=league).select_related("season")
    seasons = {round_.pk: round_.season for round_ in rounds if not round_.hides_points}
    fixtures = Fixture.objects.filter(round__in=seasons, outcome__in=_COUNTED)
    rows = list(fixtures.values_list("pk", "round", "division", "outcome", "points", "winner", "margins"))

    seated: dict[int, dict[int, list[tuple[int, int | None]]]] = defaultdict(lambda: defaultdict(list))
    absent = defaultdict(set)
    places = Place.objects.filter(fixture__in=fixtures).order_by("side", "seat")
    columns = ("fixture", "side", "entry", "forfeited", "substitute", "former_name", "former_player", "member__player")
    for pk, side, entry, forfeited, substitute, former_name, former, member in places.values_list(*columns):
        seated[pk][side].append((entry, substitute or (former if former_name else member)))
        if forfeited:
            absent[pk].add(entry)

    results: dict[Season, list[Result]] = defaultdict(list)
    for pk, round_, division, outcome, points, winner, margins in rows:
        if sides := tuple(tuple(dict(side)) for side in seated[pk].values()):  # or it was undone between the queries
            results[seasons[round_]].append(Result(pk, round_, division, sides, outcome, points, winner, margins))
    for season, its_results in results.items():
        for pk, showings in showings_given(season, its_results, absent).items():
            by_entry = {showing.entry: showing for showing in showings}
            for seats in seated[pk].values():
                yield {player: by_entry[entry] for entry, player in seats if player and entry in by_entry}


def _season_titles(league: League) -> Iterator[Title]:
    champions = named_entries().filter(season__league=league, is_champion=True).select_related("season")
    dated = champions.annotate(last_round=Max("season__rounds__published_at"))
    for entry in dated.order_by("-season", "division__level", "pk"):
        season, players = entry.season, [it.player_id for it in entry.members.all() if it.player_id]
        won_on = timezone.localdate(entry.last_round, season.zone) if entry.last_round else season.ends_on
        yield Title(f"{season}, {entry.division}", season.get_absolute_url(), won_on, entry.name, players)
