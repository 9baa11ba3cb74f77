"""Which columns hold the name, the address and the team. Where two answers are as good, the file is refused."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rosters.cells import mailbox
from leagues.rosters.headings import Kind, kind_of
from leagues.rosters.rows import BadRoster, SheetRow, quoted
from leagues.rosters.wording import gettext as _


class Layout(NamedTuple):
    name: tuple[int, ...]  # to be joined; none where names stand with the addresses
    email: int
    team: int | None
    width: int | None = None  # of the header


def from_header(header: SheetRow, lines: Sequence[SheetRow]) -> Layout:
    kinds = [kind_of(cell) for cell in header.cells]

    def column(*wanted: Kind) -> int | None:
        """The column of the first of these kinds that the header has."""
        for kind in wanted:
            if found := [at for at in range(len(kinds)) if kinds[at] is kind]:
                return _only(header, [at for at in found if any(line.cell(at) for line in lines)] or found[:1])
        return None

    # "E-mail sent?" has the heading and no addresses; "Contact" has the addresses and not the heading.
    headed = [at for at, kind in enumerate(kinds) if kind is Kind.EMAIL]
    holding = _address_columns(lines)
    candidates = [at for at in headed if at in holding] or headed[:1] or holding
    if not candidates:
        text = _("Row %(row)d has no heading for e-mail addresses. Add a column headed “email”.")
        raise BadRoster(text % {"row": header.number})
    email = _only(header, candidates)

    first, last, name = column(Kind.FIRST_NAME), column(Kind.LAST_NAME), column(Kind.NAME)
    if first is not None and last is not None:
        parts = [first, last] if name is None else [name]
    elif name is not None:
        parts = [at for at in (first, name, last) if at is not None]  # "Vorname, Name" and "Nombre, Apellidos"
    else:
        parts = [at for at in (column(Kind.PLAYER), first, last, column(Kind.NICKNAME)) if at is not None][:1]
    if not parts and not _names_with_addresses(lines, email):
        text = _("Row %(row)d has no heading for names among %(headings)s. Head that column “name”.")
        raise BadRoster(text % {"row": header.number, "headings": ", ".join(map(quoted, header.filled[:8]))})
    return Layout(tuple(parts), email, column(Kind.TEAM_NAME, Kind.TEAM, Kind.TEAM_NUMBER), len(header.cells))


def from_content(lines: Sequence[SheetRow]) -> Layout:
    """For a file with no header, from its rows that have an address."""
    email, *more_addresses = _address_columns(lines)
    width = max(len(line.cells) for line in lines)
    rest = [at for at in range(width) if at != email and any(line.cell(at) for line in lines)]
    worded = [at for at in rest if any(char.isalpha() for line in lines for char in line.cell(at))]
    teams = [at for at in rest if _comes_in_twos(lines, at)]
    names = [at for at in worded if at not in teams]
    if not more_addresses and len(teams) < 2:
        team = teams[0] if teams else None
        if not names:
            return Layout((), email, team)
        # Beside single words, a column that comes in twos could be the surnames of couples.
        is_whole = team not in worded or any(" " in line.cell(names[0]) for line in lines)
        if len(names) == 1 and is_whole and not _names_with_addresses(lines, email):
            return Layout((names[0],), email, team)
    text = _("Row %(row)d: it is not clear what each of %(cells)s is. Add a first row of headings: name, email, team.")
    raise BadRoster(text % {"row": lines[0].number, "cells": ", ".join(map(quoted, lines[0].filled[:8]))})


def _address_columns(lines: Sequence[SheetRow]) -> list[int]:
    return sorted({at for line in lines for at, cell in enumerate(line.cells) if mailbox(cell)})


def _names_with_addresses(lines: Sequence[SheetRow], email: int) -> bool:
    return any(box.name for line in lines if (box := mailbox(line.cell(email))))


def _comes_in_twos(lines: Sequence[SheetRow], column: int) -> bool:
    return set(Counter(line.cell(column) or line.merged.get(column) for line in lines).values()) == {2}


def _only(header: SheetRow, columns: Sequence[int]) -> int:
    if len(columns) > 1:
        from openpyxl.utils import get_column_letter  # slow to import, and only this refusal needs it

        one, other = (f"{get_column_letter(at + 1)} {quoted(header.cell(at))}" for at in columns[:2])
        text = _("Row %(row)d: columns %(one)s and %(other)s could be the same thing. Keep one, and one player a row.")
        raise BadRoster(text % {"row": header.number, "one": one, "other": other})
    return columns[0]
