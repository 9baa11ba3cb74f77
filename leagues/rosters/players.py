"""From rows of cells to players."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from leagues.rosters.cells import BARE, has_address, is_valid_address, mailbox
from leagues.rosters.headings import kind_of
from leagues.rosters.layout import Layout, from_content, from_header
from leagues.rosters.names import (
    LONGEST_CELL,
    PLAIN_PAIR,
    Named,
    could_be,
    is_chatter,
    is_name,
    is_nobody,
    is_pair,
    people_in,
)
from leagues.rosters.partners import SignUp, match_partners
from leagues.rosters.rows import LONGEST_NAME, LONGEST_TEAM, BadRoster, RosterRow, SheetRow, quoted, refuse_for
from leagues.rosters.sections import ERROR_VALUE, FOOTER, Section, find_sections
from leagues.rosters.wording import gettext as _

NO_TEAM = {"-", "–", "—", "n/a", "null"}
DITTO = re.compile(r"[\"”〃]|''|ditto|same( (team|as above))?", re.IGNORECASE)


def read_players(lines: Sequence[SheetRow]) -> list[RosterRow]:
    return players_in(entry for section in find_sections(lines) for entry in laid_out(section))


def layout_of(section: Section) -> Layout:
    return from_header(section.header, section.body) if section.header else from_content(section.body)


def laid_out(section: Section) -> Iterator[tuple[SheetRow, Layout]]:
    layout = layout_of(section) if section.body else None
    # Sorting a sheet can leave players above its header. "Contact:" and an address is a title, though.
    for line in section.above:
        cells = line.cells if layout is None else [line.cell(at) for at in layout.addresses]
        if section.header and has_address(cells) and not line.filled[0].endswith(":"):
            text = _(
                "Row %(row)d has an address, above the headings in row %(header)d. Move it below them, or delete it."
            )
            raise BadRoster(text % {"row": line.number, "header": section.header.number})
    if layout:
        yield from ((line, layout) for line in section.body)


def players_in(lines: Iterable[tuple[SheetRow, Layout]]) -> list[RosterRow]:
    sign_ups, problems = [], []
    for line, layout in lines:
        try:
            if is_entry(line, layout):
                sign_ups.append(_sign_up(line, layout))
        except BadRoster as problem:
            problems.append(_("Row %(row)d: %(why)s") % {"row": line.number, "why": problem})
    refuse_for(problems)
    if not sign_ups:
        raise BadRoster(_("The list is empty: it has no players. Give each player or pair a row."))
    return match_partners(sign_ups)


def is_entry(line: SheetRow, layout: Layout) -> bool:
    if line.filled and FOOTER.fullmatch(line.filled[0]) and not any("@" in cell for cell in line.cells):
        names = (line.cell(at) for at in (*layout.name, *layout.partner))  # "2 Pair" beside players is their team
        return any(is_pair(it) or (is_name(it) and it != line.filled[0]) for it in names)
    personal = (*layout.name, *layout.partner, *layout.addresses)
    written = (at in line.uncomputed or not is_nobody(line.cell(at)) or is_pair(line.cell(at)) for at in personal)
    return any(written) or has_address(line.cells)


def _sign_up(line: SheetRow, layout: Layout) -> SignUp:
    _check_cells(line, layout)
    team, people = _people(line, layout.name, layout.email, layout.loosely)
    partners = [
        it for it in _people(line, layout.partner, layout.partner_email)[1] if it.address or not is_nobody(it.name)
    ]
    if is_one_cell := len(people) == 2:  # so a partner's column can only repeat the second, or add an address
        for partner in [it for it in partners if could_be(it.name, people[1].name)]:
            people[1] = Named(people[1].name, people[1].address or partner.address)
            partners.remove(partner)
    people += partners
    for name, address in people:
        _check_text(name, LONGEST_NAME)
        if address and not is_valid_address(address):
            raise _not_an_address(address)
    if not people or not people[0].name:
        value = people[0].address if people else quoted(next(filter(mailbox, line.cells), line.filled[0]))
        raise BadRoster(_("%(value)s has no name. Add the player's name.") % {"value": value})
    if len(people) > 2:
        text = _("%(names)s are more than a pair. Give each pair a row, like “Team: Kim Park & Al Day”.")
        raise BadRoster(text % {"names": ", ".join(quoted(it.name or it.address) for it in people[:4])})
    if not people[0].address:
        _check_typed(team, people)
    if layout.team is not None:
        team = _label(line.cell(layout.team) or line.merged.get(layout.team, "")) or team
    for text in (team, *(name for name, address in people if not address)):
        if not people[0].address and "@" in text and BARE.search(text[:LONGEST_NAME]):
            raise BadRoster(
                _("%(value)s has an address in the wrong place. Give it the e-mail column.") % {"value": quoted(text)}
            )
    _check_text(team, LONGEST_TEAM)
    is_teamless = team.lower() in NO_TEAM or (not team and layout.team is None)
    return SignUp(line.number, people, None if is_teamless else team, bool(DITTO.fullmatch(team)), is_one_cell)


def _check_typed(label: str, people: Sequence[Named]) -> None:
    """With no address to vouch for it, a line may be anything that was pasted along with the list."""
    if len(people) == 1 and kind_of(label):
        text = _("%(value)s is one line of a form. Give each pair a row, like “Aces: Kim Park & Al Day”.")
        raise BadRoster(text % {"value": quoted(f"{label}: {people[0].name}")})
    for name in filter(is_chatter, (it.name for it in people if not it.address)):
        text = _("%(value)s does not look like a name. Leave only the names, like “Kim Park & Al Day”.")
        raise BadRoster(text % {"value": quoted(name)})


def _check_cells(line: SheetRow, layout: Layout) -> None:
    for at in layout.columns:
        if at in line.uncomputed:
            raise BadRoster(_("a formula has no result. Open the file in a spreadsheet program and save it again."))
        if ERROR_VALUE.fullmatch(line.cell(at)):
            raise BadRoster(_("a formula gave %(value)s. Type the value in.") % {"value": quoted(line.cell(at))})
        _check_text(line.cell(at), LONGEST_CELL)
    if layout.width and (spilt := [cell for cell in line.cells[layout.width :] if cell]):
        text = _("%(value)s is past the last heading. Put quotes round any cell with a comma, or add a heading.")
        raise BadRoster(text % {"value": quoted(spilt[0])})


def _people(line: SheetRow, name: Sequence[int], email: int | None, loosely: bool = False) -> tuple[str, list[Named]]:
    """The team and the people that these columns give: usually no team, and one person."""
    written = "" if email is None else line.cell(email)
    boxes = [] if is_nobody(written) or DITTO.fullmatch(written) else [mailbox(written)]
    text = _joined([_label(line.cell(at)) for at in name]) if written else _joined([line.cell(at) for at in name])
    text = text or next((box.name for box in boxes if box), "")
    if any(boxes) and not (loosely or PLAIN_PAIR.match(text)):  # beside one address is one name, as it is written
        team, people = "", [Named(text)]
    else:
        team, people = people_in(text, loosely)
    if boxes == [None] and len(people) == 2:
        boxes = [mailbox(part) for part in re.split(r" and |[ ,;/&]+", written, maxsplit=1)]
    if None in boxes:
        if has_address(line.cells) and "@" not in written:
            text = _("%(value)s is where the address belongs. Line up the cells with the headings.")
            raise BadRoster(text % {"value": quoted(written)})
        raise _not_an_address(written)
    people = people or [Named("")] * len(boxes)
    for box in filter(None, boxes):
        at = next((at for at, it in enumerate(people) if it.address in ("", box.address)), 0)
        people[at] = Named(people[at].name or text, box.address)
    return team, people


def _not_an_address(written: str) -> BadRoster:
    text = _("%(value)s is not an e-mail address. Write one address, like kim@example.org.")
    return BadRoster(text % {"value": quoted(written)})


def _joined(parts: Sequence[str]) -> str:
    """A first and a last name. "Name" beside "Surname" may be the whole name already."""
    if len(parts) == 2:
        first, last = parts
        if first.endswith(f" {last}"):
            return first
        if last.startswith(f"{first} "):
            return last
    return " ".join(filter(None, parts))


def _label(cell: str) -> str:
    """A cell's text without the address that it links to."""
    box = mailbox(cell)
    return box.name if box and box.name else cell


def _check_text(text: str, longest: int) -> None:
    details = {"value": quoted(text), "longest": longest}
    if len(text) > longest:
        raise BadRoster(_("%(value)s is longer than %(longest)d characters. Shorten it.") % details)
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in "\ufffd\ufffe\uffff" for char in text):
        raise BadRoster(_("%(value)s has a control character or a damaged letter. Type it again.") % details)
