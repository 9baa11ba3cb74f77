"""Splitting text into cells, whichever separator it uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from leagues.rosters.cells import has_address, tidy
from leagues.rosters.headings import is_header
from leagues.rosters.rows import MOST_COLUMNS, MOST_ROWS, BadRoster, SheetRow, too_many_rows
from leagues.rosters.wording import gettext as _

SEPARATORS = ",;\t|"  # the earlier wins a tie
DECLARATION = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*\n', re.IGNORECASE)
SAMPLE_ROWS = 200


def read_lines(text: str) -> list[SheetRow]:
    if declared := DECLARATION.match(text):  # Excel hides this line, so it has no row number
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(text, separator))
    lines = []
    for number, cells in _split(text, separator):
        if any(_swallowed_rows(cell, separator) for cell in cells):
            raise _open_quote(number)
        line = SheetRow(number, [tidy(cell) for cell in cells[:MOST_COLUMNS]])
        if line.filled:
            if number > MOST_ROWS:
                raise too_many_rows()
            lines.append(line)
    return lines


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1):
            if any(cells):
                yield number, cells
    except csv.Error as error:  # a cell past the csv module's size limit
        raise _open_quote(number + 1) from error


def _fit(text: str, separator: str) -> tuple[bool, int]:
    """Whether this separator reveals a header, and in how many rows it gives an address a cell of its own."""
    try:
        sample = list(islice(_split(text, separator), SAMPLE_ROWS))
    except BadRoster:
        return False, 0
    rows = [[tidy(cell) for cell in cells[:MOST_COLUMNS]] for _number, cells in sample]
    return any(map(is_header, rows)), sum(len(row) > 1 and has_address(row) for row in rows)


def _swallowed_rows(cell: str, separator: str) -> bool:
    """A quotation mark left open turns the players below it into one long cell."""
    return any("@" in line and separator in line for line in cell.split("\n")[1:])


def _open_quote(number: int) -> BadRoster:
    text = _('Row %(row)d has a cell that does not end. Close or remove its quotation mark ("), or shorten it.')
    return BadRoster(text % {"row": number})
