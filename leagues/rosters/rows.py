"""What the reader takes in and gives back, and its limits."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from leagues.rosters.wording import gettext as _

MEGABYTE = 1024 * 1024
LARGEST_FILE = 2 * MEGABYTE
LARGEST_UNZIPPED = 10 * MEGABYTE
MOST_SHEETS = 50
MOST_ROWS = 5000
MOST_COLUMNS = 100
LONGEST_NAME = 80
LONGEST_TEAM = 60
LONGEST_ADDRESS = 254
MOST_PROBLEMS = 5


class RosterRow(NamedTuple):
    row: int  # as a spreadsheet numbers it, from 1
    name: str
    email: str  # empty if there is none; partners may share one
    team: str | None  # "A & B" for a pair with no name


class BadRoster(ValueError):
    """The message names the row, the value and the fix."""


class SheetRow(NamedTuple):
    """A row that is not blank, before its columns have a meaning. Columns count from 0."""

    number: int
    cells: list[str]
    merged: Mapping[int, str] = MappingProxyType({})  # the text of a merged cell that starts in a row above
    uncomputed: frozenset[int] = frozenset()  # formulas that were saved without a result

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def too_many_rows() -> BadRoster:
    return BadRoster(_("The file has more than %(most)d rows. Split it into smaller files.") % {"most": MOST_ROWS})


def refuse_for(problems: Sequence[str]) -> None:
    """Raise `BadRoster` with the first few, if there are any."""
    shown = list(problems[:MOST_PROBLEMS])
    if len(problems) > MOST_PROBLEMS:
        shown.append(_("Further rows to correct: %(count)d.") % {"count": len(problems) - MOST_PROBLEMS})
    if shown:
        raise BadRoster("\n".join(shown))


def column_letter(column: int) -> str:
    """As a spreadsheet heads it."""
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    """A value for a message: short, and safe to print on a terminal."""
    shown = "".join(char if char.isprintable() else f"\\x{ord(char):02x}" for char in text[:60])
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"
