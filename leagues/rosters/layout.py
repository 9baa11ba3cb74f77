"""Which columns hold the names, the addresses and the team. Where two answers are as good, the file is refused."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rosters.cells import mailbox
from leagues.rosters.headings import (
    TEAM_KINDS,
    Heading,
    Kind,
    Whose,
    guessed_heading,
    heading_of,
    kind_of,
    names_a_role,
)
from leagues.rosters.names import (
    ANSWER,
    NOTE,
    SAMPLE,
    are_names,
    is_nobody,
    is_pair,
    lists_pairs_loosely,
)
from leagues.rosters.rows import BadRoster, SheetRow, column_letter, quoted
from leagues.rosters.wording import gettext as _


class Layout(NamedTuple):
    name: tuple[int, ...]  # to be joined; none where names stand with the addresses
    email: int | None
    team: int | None
    width: int | None = None  # of the header
    partner: tuple[int, ...] = ()
    partner_email: int | None = None
    loosely: bool = False  # a comma or a dash in the name stands between two people

    @property
    def addresses(self) -> list[int]:
        return [at for at in (self.email, self.partner_email) if at is not None]

    @property
    def columns(self) -> list[int]:
        return [*self.name, *self.partner, *self.addresses, *([] if self.team is None else [self.team])]


def headings_in(header: SheetRow, lines: Sequence[SheetRow]) -> list[Heading | None]:
    """A heading that comes again after the partner's is the partner's: "Player 1, Email, Player 2, Email"."""
    found = _borne_out(header, lines)
    has_attendees = any(it and it.whose is Whose.ATTENDEE and it.kind is not Kind.EMAIL for it in found)
    headings: list[Heading | None] = []
    for heading in found:
        if heading and heading.kind not in TEAM_KINDS:
            if heading.whose is Whose.ATTENDEE:
                heading = heading._replace(whose=Whose.PLAYER)
            elif heading.whose is Whose.PLAYER and has_attendees:
                heading = heading._replace(whose=Whose.BUYER)
            elif heading in headings and any(it and it.whose is Whose.PARTNER for it in headings):
                heading = heading._replace(whose=Whose.PARTNER)
        headings.append(heading)
    return headings


def _borne_out(header: SheetRow, lines: Sequence[SheetRow]) -> list[Heading | None]:
    """A heading is another person's only over people: "Partner?" over ticks is not, and "Plus one" over names is."""
    found = [heading_of(cell) for cell in header.cells]
    columns = [[line.cell(at) for line in lines[:SAMPLE]] for at in range(len(found))]
    people = {at: it.whose for at, it in enumerate(found) if it and it.kind not in (Kind.EMAIL, *TEAM_KINDS)}
    roles = {at for at in people if names_a_role(header.cells[at])}
    has_player = any(
        people[at] is Whose.PLAYER and any(map(str.isalpha, "".join(columns[at]))) for at in people.keys() - roles
    )
    for at in [at for at in people if people[at] is not Whose.PLAYER and has_player]:
        if any(map(ANSWER.fullmatch, columns[at])) and not are_names(columns[at]):
            found[at] = None
    has_partners = any(found[at] and people[at] is Whose.PARTNER for at in people)
    if has_player and not has_partners and _address_columns(lines):
        found = [None if at in roles else it for at, it in enumerate(found)]
    has_teams = any(it and it.kind in TEAM_KINDS and _comes_in_twos(lines, at) for at, it in enumerate(found))
    for at, cell in enumerate([] if has_partners or has_teams else header.cells):
        guess = guessed_heading(cell)
        if guess and (guess.kind is Kind.EMAIL or (not found[at] and are_names(columns[at]))):
            found[at] = guess
    return found


def from_header(header: SheetRow, lines: Sequence[SheetRow]) -> Layout:
    table = _HeadedTable(header, lines)
    if third := table.further_players():
        text = _("Row %(row)d: column %(column)s is a third player, and an entry has one or two. Leave it out.")
        raise BadRoster(text % {"row": header.number, "column": table.title(third[0])})
    name, partner = table.name(Whose.PLAYER) or table.name(Whose.BUYER), table.name(Whose.PARTNER)
    email, partner_email = table.email(), table.only(table.headed_addresses(Whose.PARTNER))
    team = table.column(Whose.PLAYER, *TEAM_KINDS)
    if not name and not _names_with_addresses(lines, email):
        if len(partner) == 1 and _holds_pairs(lines, partner[0]):  # "Partners", over "A & B"
            name, partner = partner, ()
        elif team is not None and _holds_pairs(lines, team):
            name, team = (team,), None
        else:
            text = _("Row %(row)d has no heading for names among %(headings)s. Head that column “name”.")
            raise BadRoster(text % {"row": header.number, "headings": ", ".join(map(quoted, header.filled[:8]))})
    cells = [line.cell(name[0]) for line in lines] if len(name) == 1 and not partner else []
    if email is None or not cells:
        loosely = lists_pairs_loosely(cells)
    else:  # one address is one player's, whose name may be "García López, José Luis"
        has_two_addresses = partner_email is not None
        loosely = has_two_addresses or kind_of(header.cell(name[0])) in TEAM_KINDS
    return Layout(name, email, team, len(header.cells), partner, partner_email, loosely)


class _HeadedTable:
    def __init__(self, header: SheetRow, lines: Sequence[SheetRow]) -> None:
        self.header, self.lines = header, lines
        self.headings, self.holding = headings_in(header, lines), _address_columns(lines)

    def under(self, whose: Whose, kind: Kind) -> list[int]:
        return [at for at, heading in enumerate(self.headings) if heading == (whose, kind)]

    def column(self, whose: Whose, *wanted: Kind) -> int | None:
        """The column of the first of these kinds that the header has. "Captain" over ticks gives way to "Player"."""
        found = next(filter(None, (self.under(whose, kind) for kind in wanted)), [])
        return self.only([at for at in found if _holds_words(self.lines, at)] or found[:1])

    def further_players(self) -> list[int]:
        headed = (at for kind in (Kind.NAME, Kind.FIRST_NAME, Kind.PLAYER) for at in self.under(Whose.THIRD, kind))
        return [at for at in headed if _holds_words(self.lines, at)]

    def name(self, whose: Whose) -> tuple[int, ...]:
        first, last, name = (self.column(whose, kind) for kind in (Kind.FIRST_NAME, Kind.LAST_NAME, Kind.NAME))
        if first is not None and last is not None:
            return (first, last) if name is None else (name,)
        if name is not None:
            return tuple(at for at in (first, name, last) if at is not None)  # "Vorname, Name", "Nombre, Apellidos"
        others = (self.column(whose, Kind.PLAYER), first, last, self.column(whose, Kind.NICKNAME))
        found = [at for at in others if at is not None]
        return tuple([at for at in found if _holds_words(self.lines, at)] or found)[:1]

    def headed_addresses(self, whose: Whose) -> list[int]:
        return [at for at in self.under(whose, Kind.EMAIL) if at in self.holding]

    def email(self) -> int | None:
        # "E-mail sent?" has the heading and no addresses; "Contact" has the addresses and not the heading.
        headed = self.under(Whose.PLAYER, Kind.EMAIL)[:1]
        unclaimed = [at for at in self.holding if not any(self.headings[at : at + 1])]
        return self.only(
            self.headed_addresses(Whose.PLAYER) or headed or self.headed_addresses(Whose.BUYER) or unclaimed
        )

    def only(self, columns: Sequence[int]) -> int | None:
        if len(columns) > 1:
            text = _("Row %(row)d: columns %(one)s and %(other)s could be the same thing. Keep one, or rename one.")
            one, other = map(self.title, columns[:2])
            raise BadRoster(text % {"row": self.header.number, "one": one, "other": other})
        return columns[0] if columns else None

    def title(self, column: int) -> str:
        return f"{column_letter(column)} {quoted(self.header.cell(column))}"


def from_content(lines: Sequence[SheetRow]) -> Layout:
    """For a list with no header."""
    used = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell}) or [0]
    if len(used) == 1:
        return Layout((used[0],), None, None, loosely=lists_pairs_loosely([line.cell(used[0]) for line in lines]))
    addresses = _address_columns(lines)
    email, partner_email, *_others = *addresses, None, None
    worded = [at for at in used if at not in addresses and _holds_words(lines, at)]
    paired = [at for at in worded if _holds_pairs(lines, at) and not _comes_in_twos(lines, at)]
    teams = [at for at in used if at not in addresses and _comes_in_twos(lines, at)]
    names = [at for at in worded if at not in teams]
    if len(paired) == 1 and len(names) == 2 and all(line.cell(at) for line in lines for at in names):
        names, teams = paired, [*teams, *(at for at in names if at not in paired)]
    if len(names) == 3 and not teams and _is_team_and_two_names(lines, names):
        teams, names = names[:1], names[1:]
    # Beside single words, a second column could be surnames.
    is_whole = any(" " in line.cell(at) for line in lines for at in names[:1])
    team = teams[0] if teams else None
    if len(addresses) <= 2 and len(teams) < 2:
        if not names and addresses:
            return Layout((), email, team, partner_email=partner_email)
        has_one_name = len(names) == 1 and (is_whole or team not in worded) and (paired or partner_email is None)
        if has_one_name and not _names_with_addresses(lines, email):
            return Layout((names[0],), email, team, partner_email=partner_email)
        if len(names) == 2 and is_whole and len(addresses) != 1:  # with one address, the second could be a team
            return Layout((names[0],), email, team, partner=(names[1],), partner_email=partner_email)
    text = _(
        "Row %(row)d: it is not clear what each of %(cells)s is. "
        "Add a first row of headings, such as name, partner, email and team."
    )
    raise BadRoster(text % {"row": lines[0].number, "cells": ", ".join(map(quoted, lines[0].filled[:8]))})


def _is_team_and_two_names(lines: Sequence[SheetRow], columns: Sequence[int]) -> bool:
    """Three columns of full names could be three players."""
    in_full = [are_names([line.cell(at) for line in lines[:SAMPLE]], in_full=True) for at in columns]
    return in_full == [False, True, True]


def _address_columns(lines: Sequence[SheetRow]) -> list[int]:
    return sorted({at for line in lines for at, cell in enumerate(line.cells) if mailbox(cell)})


def _names_with_addresses(lines: Sequence[SheetRow], email: int | None) -> bool:
    return email is not None and any(box.name for line in lines if (box := mailbox(line.cell(email))))


def _holds_words(lines: Sequence[SheetRow], column: int) -> bool:
    """More than numbers, ticks and "paid"."""
    cells = (cell for line in lines if any(map(str.isalpha, cell := line.cell(column))))
    return any(not (is_nobody(cell) or ANSWER.fullmatch(cell) or NOTE.fullmatch(cell)) for cell in cells)


def _holds_pairs(lines: Sequence[SheetRow], column: int) -> bool:
    return 2 * sum(is_pair(line.cell(column)) for line in lines[:SAMPLE]) > len(lines[:SAMPLE])


def _comes_in_twos(lines: Sequence[SheetRow], column: int) -> bool:
    counts = Counter(line.cell(column) or line.merged.get(column, "") for line in lines)
    return set(counts.values()) == {2} and not any(map(is_nobody, counts))
