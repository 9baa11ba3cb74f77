"""A league in a spreadsheet."""

from collections.abc import Iterable
from itertools import zip_longest

from django.db.models import Q

from leagues.seasons.models import Outcome, Place, Season
from leagues.seasons.queries import named_entries, published_fixtures, results_of
from leagues.seasons.results.spreadsheets import as_csv
from leagues.seasons.standings import standings


def standings_csv(season: Season) -> bytes:
    header = ["division", "rank", "name", "played", "wins", "draws", "losses"]
    header += ["difference", "points", "percentage", "rating", "decided_by"]
    rows = (
        [
            *(division.name, row.rank, row.entry.name, row.played, row.wins, row.draws, row.losses),
            *(row.line.difference, row.line.scored),
            round(row.line.percentage, 2) if season.duplicate_hands and row.line.percentage is not None else None,
            row.line.rating and round(row.line.rating),
            row.line.decided_by,
        ]
        for division, table in standings(season).items()
        for row in table
    )
    return as_csv([header, *rows])


def results_csv(season: Season) -> bytes:
    sides = season.game_rules.sides
    header = ["round", "division", "play_by", "outcome"]
    header += [f"{column}_{side}" for side in range(1, sides + 1) for column in ("side", "points")]
    rows: list[Iterable[object]] = [[*header, "forfeited_by"]]
    results = results_of(season, published_fixtures())
    rounds, divisions = season.rounds.in_bulk(), season.divisions.in_bulk()
    names = {entry.pk: entry.name for entry in named_entries().filter(season=season)}
    other_people = Place.objects.filter(Q(substitute__isnull=False) | ~Q(former_name="")).values("fixture")
    unusual = published_fixtures().filter(Q(outcome=Outcome.FORFEIT) | Q(pk__in=other_people), round__season=season)
    fixtures = unusual.in_bulk()
    for result in results:
        fixture = fixtures.get(result.fixture)
        usual_names = (" & ".join(names[entry] for entry in side) for side in result.sides)
        named = zip_longest(range(sides), fixture.side_names() if fixture else usual_names, result.shown_points or ())
        cells = [cell for _side, name, points in named for cell in (name, points)]
        round_, absent = rounds[result.round], "; ".join(fixture.forfeited_by) if fixture else None
        rows.append([round_.number, divisions[result.division].name, round_.play_by, result.outcome, *cells, absent])
    return as_csv(rows)
