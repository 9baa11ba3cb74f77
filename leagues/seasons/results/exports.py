"""A league in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from leagues.seasons.models import Season
from leagues.seasons.queries import named_entries, published_fixtures, results_of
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
    return _csv([header, *rows])


def results_csv(season: Season) -> bytes:
    sides = season.game_rules.sides
    header = ["round", "division", "play_by", "outcome"]
    header += [f"{column}_{side}" for side in range(1, sides + 1) for column in ("side", "points")]
    rows: list[Iterable[object]] = [header]
    results = results_of(season, published_fixtures())
    rounds, divisions = season.rounds.in_bulk(), season.divisions.in_bulk()
    names = {entry.pk: entry.name for entry in named_entries().filter(season=season)}
    for result in results:
        points: Sequence[int | None] = result.shown_points or (None,) * sides
        side_names = (" & ".join(names[entry] for entry in side) for side in result.sides)
        cells = [cell for pair in zip(side_names, points, strict=False) for cell in pair]
        round_ = rounds[result.round]
        rows.append([round_.number, divisions[result.division].name, round_.play_by, result.outcome, *cells])
    return _csv(rows)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Every text is quoted, since a spreadsheet that splits on semicolons would find a new cell inside a bare one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless it starts with an apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
