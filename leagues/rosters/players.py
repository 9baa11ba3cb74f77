"""From rows of cells to players. A row is passed over only when it cannot be a player."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from leagues.rosters.cells import has_address, is_valid_address, mailbox
from leagues.rosters.headings import is_header, kind_of
from leagues.rosters.layout import Layout, from_content, from_header
from leagues.rosters.rows import LONGEST_NAME, LONGEST_TEAM, BadRoster, RosterRow, SheetRow, quoted
from leagues.rosters.wording import gettext as _

ERROR_VALUE = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
FOOTER = re.compile(
    r"""(grand\ |sub-?)?(totals?|totale|totaal|totalt|sum|summe|gesamt|count|итого)
            (\ (of\ )?(players|teams|pairs|entries|rows))?[\ :=]*(\d.*)?
      | \(?\d+\ (players?|teams?|pairs?|entries|rows?|records?)\b.*
      | (generated|exported|printed|created|(last\ )?updated)(:|\ (on|at|by|from|\d)).*
      | (notes?|source):.* | page\ \d+.* | end\ of\ (list|report|file)""",
    re.IGNORECASE | re.VERBOSE,
)
NO_TEAM = {"", "-", "–", "—", "n/a", "null"}
MOST_PROBLEMS = 5


def read_players(lines: Sequence[SheetRow]) -> list[RosterRow]:
    if not lines:
        raise BadRoster(_("The file is empty. List one player a row under the headings name, email and team."))
    players: dict[str, RosterRow] = {}
    problems = []
    for line, layout in _entries([line for line in lines if is_header(line.cells) or not _is_remark(line)]):
        try:
            player = _player(line, layout)
        except BadRoster as problem:
            problems.append(_("Row %(row)d: %(why)s") % {"row": line.number, "why": problem})
            continue
        if (earlier := players.setdefault(player.email, player)) is not player:
            text = _("Rows %(one)d and %(other)d both have the address %(email)s. Remove one, or correct it.")
            problems.append(text % {"one": earlier.row, "other": player.row, "email": player.email})
    if len(problems) > MOST_PROBLEMS:
        problems[MOST_PROBLEMS:] = [_("Further rows to correct: %(count)d.") % {"count": len(problems) - MOST_PROBLEMS}]
    if problems:
        raise BadRoster("\n".join(problems))
    if not players:
        raise BadRoster(_("The file lists no players. Give each a row with a name and an e-mail address."))
    return list(players.values())


def _is_remark(line: SheetRow) -> bool:
    """A comment, a total or a ruled line."""
    if line.uncomputed and not line.filled:
        return False
    first = line.filled[0]
    if first.startswith(("# ", "//")):  # "# Kim" is struck out, but "#Winners" may be a team
        return True
    if any("@" in cell for cell in line.cells) or ERROR_VALUE.fullmatch(first):
        return False
    is_comment = first.startswith("#") and len(line.filled) == 1
    return is_comment or bool(FOOTER.fullmatch(first)) or not any(map(str.isalnum, "".join(line.cells)))


def _entries(lines: Sequence[SheetRow]) -> Iterator[tuple[SheetRow, Layout]]:
    """The rows that should be players, each with the layout of the nearest header above it."""
    starts = [at for at, line in enumerate(lines) if is_header(line.cells)] or _sparse_header(lines)
    if not starts:
        yield from _without_header(lines)
        return
    above = lines[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        header, body = lines[start], lines[start + 1 : end]
        if not body:
            continue
        upper = lines[start - 1] if start and is_header(lines[start - 1].cells) else header
        cells = [cell or upper.cell(at) for at, cell in enumerate(header.cells)]  # a header of two rows
        layout = from_header(header._replace(cells=cells), body)
        _check_titles(above, header, layout)
        above = []
        for line in body:
            if line.cells != header.cells and _is_entry(line, layout):
                yield line, layout
    if any(has_address(line.cells) for line in above):
        raise _above_header(next(line for line in above if has_address(line.cells)), lines[starts[0]])


def _sparse_header(lines: Sequence[SheetRow]) -> list[int]:
    """One known heading is enough in the row just above the first address."""
    first = next((at for at, line in enumerate(lines) if has_address(line.cells)), 0)
    return [first - 1] if first and any(map(kind_of, lines[first - 1].cells)) else []


def _check_titles(titles: Sequence[SheetRow], header: SheetRow, layout: Layout) -> None:
    """Sorting a sheet can leave players above its header. "Contact:" and an address is a title, though."""
    for line in titles:
        if mailbox(line.cell(layout.email)) and not line.filled[0].endswith(":"):
            raise _above_header(line, header)


def _above_header(line: SheetRow, header: SheetRow) -> BadRoster:
    text = _("Row %(row)d has an address, above the headings in row %(header)d. Move it below them, or delete it.")
    return BadRoster(text % {"row": line.number, "header": header.number})


def _without_header(lines: Sequence[SheetRow]) -> Iterator[tuple[SheetRow, Layout]]:
    addressed = [line for line in lines if has_address(line.cells)]
    if not addressed:
        text = _("No row has an e-mail address in a cell of its own. Use the columns name, email and team.")
        raise BadRoster(text)
    layout = from_content(addressed)
    first = addressed[0].number
    for line in lines:
        # Only a gap tells a title from a first player who lacks an address.
        is_title = line.number < first - 1 and len(line.filled) == 1 and "@" not in line.filled[0]
        if not is_title and _is_entry(line, layout):
            yield line, layout


def _is_entry(line: SheetRow, layout: Layout) -> bool:
    return has_address(line.cells) or any(line.cell(at) or at in line.uncomputed for at in (*layout.name, layout.email))


def _player(line: SheetRow, layout: Layout) -> RosterRow:
    for at in (*layout.name, layout.email, layout.team):
        if at in line.uncomputed:
            raise BadRoster(_("a formula has no result. Open the file in a spreadsheet program and save it again."))
        if at is not None and ERROR_VALUE.fullmatch(line.cell(at)):
            raise BadRoster(_("a formula gave %(value)s. Type the value in.") % {"value": quoted(line.cell(at))})

    if layout.width and (spilt := [cell for cell in line.cells[layout.width :] if cell]):
        text = _("%(value)s is past the last heading. Put quotes round any cell with a comma, or add a heading.")
        raise BadRoster(text % {"value": quoted(spilt[0])})

    name = _joined([_label(line.cell(at)) for at in layout.name])
    written = line.cell(layout.email)
    if not written:
        text = _("%(name)s has no e-mail address. Add it, or delete the row.")
        raise BadRoster(text % {"name": quoted(name or line.filled[0])})
    box = mailbox(written)
    if not box or not is_valid_address(box.address):
        text = _("%(value)s is not an e-mail address. Write one address, like kim@example.org.")
        if not box and has_address(line.cells):
            text = _("%(value)s is where the address belongs. Line up the cells with the headings.")
        raise BadRoster(text % {"value": quoted(written)})
    name = name or box.name
    if not name:
        raise BadRoster(_("%(email)s has no name. Add the player's name.") % {"email": box.address})

    team = "" if layout.team is None else _label(line.cell(layout.team) or line.merged.get(layout.team, ""))
    _check_text(name, LONGEST_NAME)
    _check_text(team, LONGEST_TEAM)
    return RosterRow(line.number, name, box.address, None if team.lower() in NO_TEAM else team)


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
