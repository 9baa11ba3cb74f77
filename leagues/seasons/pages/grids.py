"""Results laid out for a page: the crosstable and the bracket."""

from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import permutations, product
from typing import NamedTuple, TypeAlias

from leagues.pairing.knockout import depth
from leagues.pairing.showings import Mark
from leagues.seasons.models import Division, Fixture, Place, Season
from leagues.seasons.models.fixtures import knockout_name
from leagues.seasons.queries import published_fixtures
from leagues.seasons.schedule.bracket import goes_through
from leagues.seasons.standings import Row, group_results, showings_from, tables_from

_CELLS_A_PAGE = 1024  # of each division, so one of up to 32 entries is whole


class Meeting(NamedTuple):
    fixture: Fixture
    mark: Mark | None  # None: no result


Line: TypeAlias = tuple[Row, list[list[Meeting]]]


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


class Crosstable:
    """Who has met whom. A large one is read a page at a time: the same places of each division."""

    def __init__(self, season: Season) -> None:
        self._season = season
        self._results = group_results(season)
        self._showings = showings_from(season, self._results)
        self.standings = tables_from(season, self._results, self._showings)

    def pages(self) -> list[range]:
        """The places on each."""
        widest = max(1, *map(len, self.standings.values()))
        rows = max(1, _CELLS_A_PAGE // widest)
        return [range(first, min(first + rows, widest + 1)) for first in range(1, widest + 1, rows)]

    def lines(self, places: Container[int] | None = None) -> dict[Division, list[Line]]:
        """For each row of the standings that is in one of these places, its meetings with each other row."""
        shown = {
            division: [row for row in rows if places is None or row.rank in places]
            for division, rows in self.standings.items()
        }
        met = self._meetings({row.entry.pk for rows in shown.values() for row in rows})
        return {
            division: [(row, [met[row.entry.pk, other.entry.pk] for other in rows]) for row in shown[division]]
            for division, rows in self.standings.items()
        }

    def _meetings(self, entries: set[int]) -> dict[tuple[int, int], list[Meeting]]:
        theirs = Place.objects.filter(entry__in=entries).values("fixture")
        fixtures = Fixture.objects.filter(pk__in=theirs).only("round").in_bulk()
        rounds = self._season.rounds.in_bulk()
        met = defaultdict(list)
        for result in self._results:
            if (fixture := fixtures.get(result.fixture)) and result.round in rounds:
                fixture.round = rounds[result.round]
                marks = {showing.entry: showing.mark for showing in self._showings[result.fixture]}
                for side, other_side in permutations(result.sides, 2):
                    for entry, other in product(entries.intersection(side), other_side):
                        met[entry, other].append(Meeting(fixture, marks.get(entry)))
        return met


def crosstables(season: Season) -> dict[Division, list[Line]]:
    """Every page at once."""
    return Crosstable(season).lines()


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
