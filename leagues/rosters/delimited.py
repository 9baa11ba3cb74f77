"""Splitting text into cells, whichever separator it uses. A typed list has none, and is one column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from leagues.rosters.cells import has_address, tidy
from leagues.rosters.headings import is_header, kind_of
from leagues.rosters.names import COMMA, is_name, is_pair
from leagues.rosters.rows import MOST_COLUMNS, MOST_ROWS, BadRoster, SheetRow, too_many_rows
from leagues.rosters.wording import gettext as _

SEPARATORS = ",;\t|"  # the earlier wins a tie
DECLARATION = re.compile(r'"?sep=([^\w"\n])"?[,;\t ]*\n', re.IGNORECASE)
WIDE_GAP = re.compile(r"(?<=[^\W\d]{2})(?<! and)(?<! with) {3,}(?=[A-Z]\w+ [A-Z])")  # before a second full name
SAMPLE_ROWS = 200


def read_lines(text: str) -> list[SheetRow]:
    if declared := DECLARATION.match(text):  # Excel hides this line, so it has no row number
        separator, text = declared[1], text[declared.end() :]
    else:
        fits = {separator: _fit(text, separator) for separator in SEPARATORS}
        separator = max(fits, key=fits.__getitem__)
        if not any(fits[separator]):
            separator = ""
    lines = []
    for number, cells in _split(text, separator) if separator else _typed(text):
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


def _typed(text: str) -> Iterator[tuple[int, list[str]]]:
    """A stray tab or bar still sets two things apart, and a spreadsheet may have put quotes round a line."""
    for number, line in enumerate(text.split("\n"), 1):
        if line := WIDE_GAP.sub("\t", line).strip(" \t,;|"):
            yield number, ["; ".join(filter(str.strip, re.split(r"[\t|]", re.sub(r'^"([^"]*)"$', r"\1", line))))]


def _fit(text: str, separator: str) -> tuple[bool, int, int]:
    """Whether this separator reveals a header, how many rows it gives an address's cell, and how many it divides."""
    try:
        sample = list(islice(_split(text, separator), SAMPLE_ROWS))
    except BadRoster:
        return False, 0, 0
    rows = [[tidy(cell) for cell in cells[:MOST_COLUMNS]] for _number, cells in sample]
    divided = [row for row in rows if len(row) > 1]
    # People type a space after a comma, as in "Lee, Dana", and programs do not.
    is_typed = separator in ",;" and 2 * text.count(f"{separator} ") > text.count(separator)
    is_typed = is_typed and 2 * sum(map(_ends_in_two_names, divided)) <= len(rows)
    is_table = 2 * len(divided) > len(rows) and (not is_typed or any(map(kind_of, divided[0])))
    return any(map(is_header, rows)), sum(map(has_address, divided)), len(divided) if is_table else 0


def _ends_in_two_names(row: list[str]) -> bool:
    """As "Aces, Al Ray, Bo Lee" does, and neither "Al Ray, Jr., Bo Lee" nor "Ray, Al & Lee, Bo"."""
    return len(row) == len(COMMA.split(", ".join(row))) == 3 and all(is_name(it) and not is_pair(it) for it in row[1:])


def _swallowed_rows(cell: str, separator: str) -> bool:
    """A quotation mark left open turns the players below it into one long cell."""
    return any("@" in line and separator in line for line in cell.split("\n")[1:])


def _open_quote(number: int) -> BadRoster:
    text = _('Row %(row)d has a cell that does not end. Close or remove its quotation mark ("), or shorten it.')
    return BadRoster(text % {"row": number})
