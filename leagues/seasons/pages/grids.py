"""Results laid out for a page: the crosstable and the bracket."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from leagues.pairing.knockout import depth
from leagues.pairing.showings import Mark
from leagues.seasons.models import Division, Fixture, Season
from leagues.seasons.models.fixtures import knockout_name
from leagues.seasons.queries import published_fixtures
from leagues.seasons.schedule.bracket import goes_through
from leagues.seasons.standings import Row, showings_by_fixture, standings


class Meeting(NamedTuple):
    fixture: Fixture
    mark: Mark | None  # None: no result


class BracketSide(NamedTuple):
    seed: int | None
    name: str
    points: int | None
    goes_through: bool


class BracketGame(NamedTuple):
    fixture: Fixture | None = None  # None: not yet known
    sides: Sequence[BracketSide] = ()


class BracketColumn(NamedTuple):
    name: str
    games: list[BracketGame]
    is_current: bool


def crosstables(season: Season) -> dict[Division, list[tuple[Row, list[list[Meeting]]]]]:
    """For each row of the standings, its meetings with each other row."""
    fixtures = list(published_fixtures().filter(round__season=season, round__is_knockout=False))
    showings = showings_by_fixture(season, fixtures)
    met: dict[tuple[int, int], list[Meeting]] = defaultdict(list)
    for fixture in fixtures:
        marks = {showing.entry: showing.mark for showing in showings[fixture.pk]}
        side_of = {place.entry_id: place.side for place in fixture.places.all()}
        for entry, side in side_of.items():
            for other in (other for other, other_side in side_of.items() if other_side != side):
                met[entry, other].append(Meeting(fixture, marks.get(entry)))
    return {
        division: [(row, [met[row.entry.pk, other.entry.pk] for other in rows]) for row in rows]
        for division, rows in standings(season).items()
    }


def brackets(season: Season) -> dict[Division, list[BracketColumn]]:
    """Each division's knockout, a column a round, with the rounds to come left blank."""
    columns: dict[Division, dict[int, list[BracketGame]]] = defaultdict(lambda: defaultdict(list))
    for fixture in published_fixtures().filter(round__season=season, round__is_knockout=True):
        columns[fixture.division][fixture.round.number].append(_bracket_game(fixture))
    return {division: _columns(rounds, season.game_rules.sides) for division, rounds in columns.items()}


def _columns(published: dict[int, list[BracketGame]], sides: int) -> list[BracketColumn]:
    rounds = list(published.values())
    while len(rounds[-1]) > 1:
        rounds.append([BracketGame()] * (len(rounds[-1]) // sides))
    return [
        BracketColumn(knockout_name(number, depth(len(games), sides)), games, number == max(published))
        for number, games in enumerate(rounds, min(published))
    ]


def _bracket_game(fixture: Fixture) -> BracketGame:
    through = None if fixture.is_pending else goes_through(fixture)
    sides = [
        BracketSide(entries[0].seed, name, fixture.points[side] if fixture.points else None, entries == through)
        for side, (entries, name) in enumerate(zip(fixture.side_entries(), fixture.side_names(), strict=True))
    ]
    return BracketGame(fixture, sides)
