"""Showing which column was taken for what, and reading a sheet again as its keeper says."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import repeat
from typing import NamedTuple

from leagues.rosters.files import Sheet
from leagues.rosters.headings import TEAM_KINDS, Kind, Whose, guessed_heading
from leagues.rosters.layout import Layout, headings_in
from leagues.rosters.names import SAMPLE, are_names
from leagues.rosters.players import is_entry, laid_out, layout_of, players_in
from leagues.rosters.rows import BadRoster, RosterRow, SheetRow, column_letter
from leagues.rosters.sections import Section, find_sections, header_places, is_remark, playing, unnumbered
from leagues.rosters.wording import gettext as _


class Use(StrEnum):
    NAME = auto()
    PAIR = auto()  # two names, even if only a comma or a dash is between them
    FIRST_NAME = auto()
    LAST_NAME = auto()
    EMAIL = auto()
    PARTNER = auto()
    PARTNER_FIRST_NAME = auto()
    PARTNER_LAST_NAME = auto()
    PARTNER_EMAIL = auto()
    TEAM = auto()


class Plan(NamedTuple):
    uses: Mapping[int, Use]  # by column, from 0
    first_row: int


class Column(NamedTuple):
    at: int
    letter: str
    heading: str
    example: str


class Reading(NamedTuple):
    columns: list[Column]
    plan: Plan
    players: list[RosterRow]  # none if it was refused
    passed_over: list[SheetRow]
    refusal: BadRoster | None
    unused_names: Sequence[Column] = ()  # columns that were not read, and look like people
    unused_notes: Sequence[tuple[int, str]] = ()  # by row, cells that were not read and may change who plays


_TELLING = re.compile(
    r"\b(refunded|cancell?ed|not attending|withdr[ae]wn?|dropped|wait ?list(ed)?|spectator|partner|teammate"
    r"|(play|team|pair)\w* with)\b|^(team|pair) #?\d+$",
    re.IGNORECASE,
)
_BY_HEADING = {
    **{(Whose.PLAYER, kind): Use.TEAM for kind in TEAM_KINDS},
    **{(Whose.PLAYER, kind): Use[kind.name] for kind in (Kind.NAME, Kind.FIRST_NAME, Kind.LAST_NAME, Kind.EMAIL)},
    **{(Whose.PARTNER, kind): Use[f"PARTNER_{kind.name}"] for kind in (Kind.FIRST_NAME, Kind.LAST_NAME, Kind.EMAIL)},
    (Whose.PLAYER, Kind.PLAYER): Use.NAME,
    (Whose.PARTNER, Kind.PLAYER): Use.PARTNER,
    (Whose.PARTNER, Kind.NAME): Use.PARTNER,
}


def read_columns(sheet: Sheet, plan: Plan | None = None) -> Reading:
    """A refusal is returned with the columns, not raised, as another plan may cure it."""
    sections = find_sections(sheet.lines)
    proposed, is_sure = _proposal(sections[0])
    is_chosen = plan is not None and not (is_sure and plan == proposed)  # later sections may have layouts of their own
    plan = plan or proposed
    body = [line for section in sections for line in section.body]
    headers = {sheet.lines[at].number for at in header_places(sheet.lines)}
    if is_chosen:
        body = playing([line for line in sheet.lines if line.number >= plan.first_row and line.number not in headers])
        body = [line for line in body if line.number == plan.first_row or not is_remark(line)]
        body = body if sections[0].header else unnumbered(body)
    columns = _columns(sheet.lines, sections[0].header, body)
    try:
        entries = (
            list(zip(body, repeat(_layout(plan)))) if is_chosen else [it for part in sections for it in laid_out(part)]
        )
        players = players_in(entries)
    except BadRoster as why:
        return Reading(columns, plan, [], [], sheet.refusal(why))
    read = {line.number for line, layout in entries if is_entry(line, layout)} | headers
    read |= {section.header.number for section in sections if section.header}
    passed_over = [it for it in sheet.lines if it.number not in read and it.filled]
    unused = [it for it in columns if it.at not in plan.uses and _looks_like_people(it, body)]
    notes = [
        (line.number, cell)
        for line, layout in entries
        for at, cell in enumerate(line.cells)
        if line.number in read and at not in layout.columns and _TELLING.search(cell)
    ]
    return Reading(columns, plan, players, passed_over, None, unused, notes)


def _looks_like_people(column: Column, body: Sequence[SheetRow]) -> bool:
    """Single words could be anything, unless the heading speaks of a partner."""
    return are_names([line.cell(column.at) for line in body[:SAMPLE]], in_full=not guessed_heading(column.heading))


def _proposal(section: Section) -> tuple[Plan, bool]:
    """The automatic reading, or failing that the first column under each heading that is known."""
    first_row = section.body[0].number if section.body else 1
    try:
        layout = layout_of(section)
    except BadRoster:
        headings = reversed(list(enumerate(headings_in(section.header, section.body) if section.header else [])))
        firsts = {_BY_HEADING[it]: at for at, it in headings if it and it in _BY_HEADING}
        return Plan({at: use for use, at in firsts.items()}, first_row), False
    name = [Use.FIRST_NAME, Use.LAST_NAME] if len(layout.name) > 1 else [Use.PAIR if layout.loosely else Use.NAME]
    partner = [Use.PARTNER_FIRST_NAME, Use.PARTNER_LAST_NAME] if len(layout.partner) > 1 else [Use.PARTNER]
    uses = [(layout.email, Use.EMAIL), (layout.partner_email, Use.PARTNER_EMAIL), (layout.team, Use.TEAM)]
    uses += [*zip(layout.name, name, strict=False), *zip(layout.partner, partner, strict=False)]
    return Plan({at: use for at, use in uses if at is not None}, first_row), True


def _layout(plan: Plan) -> Layout:
    at: dict[Use, int] = {}
    for column, use in sorted(plan.uses.items()):
        if (earlier := at.setdefault(Use.NAME if use is Use.PAIR else use, column)) != column:
            text = _("Columns %(one)s and %(other)s are set to the same thing. Change one.")
            raise BadRoster(text % {"one": column_letter(earlier), "other": column_letter(column)})
    name = tuple(at[use] for use in (Use.FIRST_NAME, Use.NAME, Use.LAST_NAME) if use in at)
    partner = tuple(at[use] for use in (Use.PARTNER_FIRST_NAME, Use.PARTNER, Use.PARTNER_LAST_NAME) if use in at)
    if not name and Use.EMAIL not in at:
        raise BadRoster(_("No column is set to hold the names. Choose one."))
    loosely = Use.PAIR in plan.uses.values()
    return Layout(name, at.get(Use.EMAIL), at.get(Use.TEAM), None, partner, at.get(Use.PARTNER_EMAIL), loosely)


def _columns(lines: Sequence[SheetRow], header: SheetRow | None, body: Sequence[SheetRow]) -> list[Column]:
    examples = {at: cell for line in reversed(body or lines) for at, cell in enumerate(line.cells) if cell}
    headings = {at: cell for at, cell in enumerate(header.cells if header else []) if cell}
    return [
        Column(at, column_letter(at), headings.get(at, ""), examples.get(at, "")) for at in sorted(examples | headings)
    ]
