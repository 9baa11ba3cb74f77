"""A season's standings, always worked out afresh from its results."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leagues.pairing.matchpoints import matchpoints
from leagues.pairing.showings import Mark, Showing, duplicate_showings, forfeit_showings, game_showings
from leagues.pairing.tie_breaks import TIE_BREAKS, Criterion, EntryResults, rank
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
        sides = fixture.side_ids()
        if fixture.pk in scored:
            return duplicate_showings(sides, fixture.shown_points or [0, 0], scored[fixture.pk])
        if fixture.outcome == Outcome.FORFEIT:
            absent = {place.entry_id for place in fixture.places.all() if place.forfeited}
            return forfeit_showings(sides, absent, season.duplicate_hands * max(1, len(margins[fixture.round_id]) - 1))
        if fixture.outcome == Outcome.BYE and season.format == Format.SWISS:  # elsewhere all rest alike
            return (Showing(entry, Mark.WIN) for entry in sides[0])
        if fixture.outcome in (Outcome.PLAYED, Outcome.ENTERED):
            return game_showings(sides, fixture.points or [], fixture.winner)
        return iter(())

    return {fixture.pk: list(showings(fixture)) for fixture in fixtures}


def _ratings(fixtures: Sequence[Fixture]) -> dict[int, float]:
    played = (fixture for fixture in fixtures if fixture.outcome in (Outcome.PLAYED, Outcome.ENTERED))
    games = ((fixture.side_ids(), fixture.winner) for fixture in played)
    return {entry: skill.rating for entry, skill in rate_games(games).items()}
