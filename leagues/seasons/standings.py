"""A season's standings, always worked out afresh from its results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leagues.pairing.matchpoints import Matchpoints, matchpoints
from leagues.pairing.tie_breaks import TIE_BREAKS, Criterion, EntryResults, Mark, Showing, rank
from leagues.ratings.scale import rate_games
from leagues.seasons.models import Division, Entry, EntryStatus, Fixture, Format, Outcome, Season
from leagues.seasons.queries import named_entries, published_fixtures

FORM_LENGTH = 5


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
    fixtures = list(published_fixtures().filter(round__season=season, round__is_knockout=False))
    showings = [showing for found in showings_by_fixture(season, fixtures).values() for showing in found]
    ratings = _ratings(fixtures) if season.format == Format.OPEN else None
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


def showings_by_fixture(season: Season, fixtures: Sequence[Fixture]) -> dict[int, list[Showing]]:
    """Give it whole rounds: a duplicate result depends on the other tables."""
    margins: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for fixture in fixtures:
        if fixture.margins and fixture.outcome == Outcome.PLAYED:
            margins[fixture.round_id][fixture.pk] = fixture.margins
    scored = {pk: sides for tables in margins.values() for pk, sides in matchpoints(tables).items()}

    def showings(fixture: Fixture) -> Iterator[Showing]:
        if fixture.pk in scored:
            return _duplicate(fixture, scored[fixture.pk])
        if fixture.outcome == Outcome.FORFEIT:
            return _forfeit(fixture, possible=season.duplicate_hands * max(1, len(margins[fixture.round_id]) - 1))
        if fixture.outcome == Outcome.BYE and season.format == Format.SWISS:  # elsewhere all rest alike
            return (Showing(entry.pk, Mark.WIN) for entry in fixture.side_entries()[0])
        return _game(fixture) if fixture.outcome in (Outcome.PLAYED, Outcome.ENTERED) else iter(())

    return {fixture.pk: list(showings(fixture)) for fixture in fixtures}


def _sides(fixture: Fixture) -> Iterator[tuple[int, list[int], tuple[int, ...]]]:
    """Each side's number, its entries, and their opponents."""
    sides = [[entry.pk for entry in entries] for entries in fixture.side_entries()]
    for side, entries in enumerate(sides):
        yield side, entries, tuple(entry for others in sides if others is not entries for entry in others)


def _game(fixture: Fixture) -> Iterator[Showing]:
    points: list[int] = fixture.points or []
    for side, entries, opponents in _sides(fixture):
        drew = fixture.winner is None and points[side] == max(points)
        mark = Mark.WIN if side == fixture.winner else Mark.DRAW if drew else Mark.LOSS
        best_other = max(points[:side] + points[side + 1 :])
        for entry in entries:
            yield Showing(entry, mark, opponents if mark is Mark.WIN else (), opponents, points[side], best_other)


def _duplicate(fixture: Fixture, scores: tuple[Matchpoints, Matchpoints]) -> Iterator[Showing]:
    points = fixture.shown_points or [0, 0]
    for side, (entry,), opponents in _sides(fixture):
        share = scores[side].percentage
        mark = Mark.WIN if share > 50 else Mark.DRAW if share == 50 else Mark.LOSS
        beat = opponents if mark is Mark.WIN else ()
        yield Showing(entry, mark, beat, opponents, points[side], points[1 - side], scores[side])


def _forfeit(fixture: Fixture, possible: int) -> Iterator[Showing]:
    """No points either way. Someone whose drawn partner failed to come gets no result at all."""
    absent = {place.entry_id for place in fixture.places.all() if place.forfeited}
    for _side, entries, opponents in _sides(fixture):
        for entry in entries:
            if entry in absent:
                # In duplicate it scores 0%, or staying away would protect a lead.
                yield Showing(entry, Mark.LOSS, (), opponents, matchpoints=Matchpoints(0, possible))
            elif absent.isdisjoint(entries):
                yield Showing(entry, Mark.WIN, tuple(absent), opponents)


def _ratings(fixtures: Sequence[Fixture]) -> dict[int, float]:
    played = (fixture for fixture in fixtures if fixture.outcome in (Outcome.PLAYED, Outcome.ENTERED))
    games = (([entries for _, entries, _ in _sides(fixture)], fixture.winner) for fixture in played)
    return {entry: skill.rating for entry, skill in rate_games(games).items()}
