"""A season's standings, always worked out afresh from its results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from leagues.pairing.matchpoints import Matchpoints, matchpoints
from leagues.pairing.showings import Mark, Showing, duplicate_showings, forfeit_showings, game_showings
from leagues.pairing.tie_breaks import TIE_BREAKS, Criterion, EntryResults, rank
from leagues.ratings.scale import rate_games
from leagues.seasons.models import Division, Entry, EntryStatus, Fixture, Format, Outcome, Place, Season
from leagues.seasons.queries import Result, named_entries, published_fixtures, results_of

FORM_LENGTH = 5
_WITH_POINTS = (Outcome.PLAYED, Outcome.ENTERED)


@dataclass(frozen=True)
class Row:
    rank: int
    entry: Entry
    line: EntryResults

    @property
    def played(self) -> int:
        return len(self.line.showings)

    @property
    def wins(self) -> int:
        return self.line.count(Mark.WIN)

    @property
    def draws(self) -> int:
        return self.line.count(Mark.DRAW)

    @property
    def losses(self) -> int:
        return self.line.count(Mark.LOSS)

    @property
    def form(self) -> str:
        return "".join(showing.mark for showing in self.line.showings[-FORM_LENGTH:])


def criteria(season: Season) -> tuple[Criterion, ...]:
    if season.format == Format.OPEN:
        return Criterion.RATING, *TIE_BREAKS
    return (Criterion.PERCENTAGE, *TIE_BREAKS) if season.duplicate_hands else TIE_BREAKS


def standings(season: Season) -> dict[Division, list[Row]]:
    """Before the knockout, which has a bracket of its own. Withdrawn entries keep their results, and come last."""
    results = group_results(season)
    return tables_from(season, results, showings_from(season, results))


def group_results(season: Season) -> list[Result]:
    return results_of(season, published_fixtures().filter(round__is_knockout=False))


def tables_from(
    season: Season, results: Sequence[Result], by_fixture: Mapping[int, list[Showing]]
) -> dict[Division, list[Row]]:
    showings = list(chain.from_iterable(by_fixture.values()))
    ratings = _ratings(results) if season.format == Format.OPEN else None
    entries = named_entries().filter(season=season, status__in=(EntryStatus.ACTIVE, EntryStatus.WITHDRAWN)).in_bulk()

    tables = {}
    for division in season.divisions.all():
        lines = []
        for withdrawn in False, True:
            lots = {
                pk: entry.lot
                for pk, entry in entries.items()
                if entry.division_id == division.pk and entry.is_withdrawn == withdrawn
            }
            lines += rank(lots, showings, criteria(season), ratings)
        tables[division] = [Row(place, entries[line.entry], line) for place, line in enumerate(lines, 1)]
    return tables


def showings_from(season: Season, results: Sequence[Result]) -> dict[int, list[Showing]]:
    """By fixture. Give it whole rounds: a duplicate result depends on the other tables."""
    absent = defaultdict(set)
    forfeits = Place.objects.filter(fixture__round__season=season, fixture__outcome=Outcome.FORFEIT, forfeited=True)
    for pk, entry in forfeits.values_list("fixture", "entry"):
        absent[pk].add(entry)
    return showings_given(season, results, absent)


def showings_given(
    season: Season, results: Sequence[Result], absent: defaultdict[int, set[int]]
) -> dict[int, list[Showing]]:
    """`showings_from` with no query: `absent` has the entries that forfeited each fixture."""
    margins: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for result in results:
        if result.margins and result.outcome == Outcome.PLAYED:
            margins[result.round][result.fixture] = result.margins
    scored = {pk: sides for tables in margins.values() for pk, sides in matchpoints(tables).items()}

    def showings(result: Result) -> Iterator[Showing]:
        pk, sides = result.fixture, result.sides
        if pk in scored:
            return duplicate_showings(sides, result.shown_points or [0, 0], scored[pk])
        if result.outcome in _WITH_POINTS:
            return game_showings(sides, result.shown_points or [], result.winner)
        if result.outcome == Outcome.FORFEIT:
            return forfeit_showings(sides, absent[pk], season.duplicate_hands * max(1, len(margins[result.round]) - 1))
        if result.outcome == Outcome.BYE and season.format == Format.SWISS:  # elsewhere all rest alike
            return (Showing(entry, Mark.WIN) for entry in sides[0])
        return iter(())

    return {result.fixture: [] if result.is_held else list(showings(result)) for result in results}


def showings_by_fixture(season: Season, fixtures: Sequence[Fixture]) -> dict[int, list[Showing]]:
    """`showings_from`, for models."""
    return showings_from(season, results_of(season, Fixture.objects.filter(pk__in=[it.pk for it in fixtures])))


def matchpoints_by_deal(fixture: Fixture) -> list[tuple[int, tuple[Matchpoints, Matchpoints]]]:
    """Side 0's margin on each deal, and what each side earned by it. There are none until the round closes."""
    if not fixture.round.is_duplicate:
        return []
    results = results_of(fixture.season, fixture.round.fixtures.filter(outcome=Outcome.PLAYED))
    margins = {result.fixture: result.margins for result in results if result.margins}
    return [
        (margin, matchpoints({pk: [others[deal]] for pk, others in margins.items()})[fixture.pk])
        for deal, margin in enumerate(margins.get(fixture.pk, ()))
    ]


def _ratings(results: Sequence[Result]) -> dict[int, float]:
    games = ((result.sides, result.winner) for result in results if result.outcome in _WITH_POINTS)
    return {entry: skill.rating for entry, skill in rate_games(games).items()}
