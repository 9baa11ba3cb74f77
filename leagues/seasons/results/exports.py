"""A league in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from leagues.seasons.models import Season
from leagues.seasons.queries import published_fixtures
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
    for fixture in published_fixtures().filter(round__season=season):
        points: Sequence[int | None] = fixture.shown_points or (None,) * sides
        cells = [cell for pair in zip(fixture.side_names(), points, strict=False) for cell in pair]
        rows.append([fixture.round.number, fixture.division.name, fixture.round.play_by, fixture.outcome, *cells])
    return _csv(rows)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Every text is quoted, since a spreadsheet that splits on semicolons would find a new cell inside a bare one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless it starts with an apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
