"""Which rows list players, and under which header. A row is passed over only when it cannot be a player."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rosters.cells import has_address
from leagues.rosters.headings import Heading, Kind, Whose, heading_of, is_header, kind_of
from leagues.rosters.names import LONGEST_CELL, is_name, is_pair, people_in
from leagues.rosters.rows import SheetRow

ERROR_VALUE = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|ERROR!)")
FOOTER = re.compile(
    r"""(grand\ |sub-?)?(totals?|totale|totaal|totalt|sum|summe|gesamt|count|итого)
            (\ (of\ )?(players|teams|pairs|entries|rows))?[\ :=]*(\d.*)?
      | \(?\d+\ (players?|teams?|pairs?|entries|rows?|records?)\b.*
      | (generated|exported|printed|created|(last\ )?updated)(:|\ (on|at|by|from|\d)).*
      | (notes?|source):.* | page\ \d+.* | end\ of\ (list|report|file)""",
    re.IGNORECASE | re.VERBOSE,
)
MARKER = re.compile(
    r"(\#?\d{1,4}(\.(?!\d)|\)|:(?!\d)|\ [-–—]|-(?!\d))|\(\d{1,4}\)|\#\d{1,4}\b|[a-z]\)|\[[ x]?\]"
    r"|o(?=;|$)|[-–—*•·◦▪●☐>\uf0a7\uf0b7\uf0d8\uf0fc]);?\ ?"  # Word's bullets are private characters, and an "o"
)
LETTER = re.compile(r"([A-Z]|[IVX]+)[.)](;? |$)", re.IGNORECASE)
NUMBER = re.compile(r"\d{1,4}(;? |$)")
TITLE = re.compile(
    r"\b(spades|tournament|tourney|league|season|reunion|fundraiser|sign[ -]?ups?|roster|entries|teams|pairs|players"
    r"|partners|names?|annual|(19|20)\d\d)\b",
    re.IGNORECASE,
)
# These words are also found in names, so a pair is no title for them, and a weekday needs a date or nothing else.
WEEKDAY = "(mon|tues|wednes|thurs|fri|satur|sun)day"
WEAK_TITLE = re.compile(rf"\b(night|list|partner|family|club)\b|^{WEEKDAY}($|\b.*\d)", re.IGNORECASE)
PROSE = re.compile(r"\b([Pp]lease|[Tt]hanks?|you|is|are|at|by|for|to|the|of|on|be|must|will)\b")
SIGN_OFF = re.compile(
    r"(?:(?:many )?thanks|thank you|(?:best |kind )?regards|sincerely|cheers(?=,))\b[,.! ]*([^:]*)", re.IGNORECASE
)
WAITING = re.compile(r"\W*(wait(ing)?[ -]?list(ed)?|waiting|stand-?by|alternates)\W*(\(.*\):?)?", re.IGNORECASE)
NUMBERED_TEAM = re.compile(r"(team|pair) ?#?\d{1,3}:?", re.IGNORECASE)


class Section(NamedTuple):
    above: Sequence[SheetRow]  # titles
    header: SheetRow | None
    body: Sequence[SheetRow]


def find_sections(lines: Sequence[SheetRow]) -> list[Section]:
    lines = [line for line in playing(lines) if is_header(line.cells) or not is_remark(line)]
    starts = header_places(lines) or _sparse_header(lines)
    if not starts:
        start = _count_titles(lines)
        return [Section(lines[:start], None, unnumbered(lines[start:]))]
    sections: list[Section] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        header = lines[start]
        if body := [line for line in lines[start + 1 : end] if line.cells != header.cells]:
            if start and is_header(lines[start - 1].cells):
                header = _under(lines[start - 1], header)
            sections.append(Section([] if sections else lines[: starts[0]], header, body))
    return sections or [Section(lines[: starts[0]], lines[starts[0]], [])]


def playing(lines: Sequence[SheetRow]) -> list[SheetRow]:
    """Without a waiting list, which runs to the next subheading, or the close of a message and its signature."""
    kept, is_waiting, is_signature = [], False, False
    for line in lines:
        text = ", ".join(line.filled)[:LONGEST_CELL]
        if len(line.filled) == 1 and (WAITING.fullmatch(text) or text.endswith(":")):
            is_waiting = bool(WAITING.fullmatch(text))
        is_short = len(line.filled) == 1 or (len(line.filled) == 2 and line.filled[0].lower() == "thanks")
        sign_off = SIGN_OFF.fullmatch(text) if is_short else None
        if not (is_waiting or sign_off or (is_signature and line is lines[-1] and not is_pair(text))):
            kept.append(line)
        is_signature = bool(sign_off and not sign_off[1])
    return kept


def blocks_as_table(lines: list[SheetRow]) -> list[SheetRow]:
    """A list with each team on a line above its players becomes two headed columns. Any other is left as it is."""
    if any(len(line.cells) != 1 or not line.filled for line in lines):
        return lines
    blocks: list[list[SheetRow]] = []
    for line in unnumbered([line for line in playing(lines) if line.cell(0).endswith(":") or not is_remark(line)]):
        if not blocks or line.number > blocks[-1][-1].number + 1 or NUMBERED_TEAM.fullmatch(line.cell(0)):
            blocks.append([])
        blocks[-1].append(line)
    threes = [it for it in blocks if len(it) == 3 and not any(is_pair(line.cell(0)) for line in it[1:])]
    are_named = len(threes) > 1 and 2 * len(threes) > len(blocks) and any(map(_starts_with_a_team, threes))
    teams = [it for it in blocks if len(it) > 1 and NUMBERED_TEAM.fullmatch(it[0].cell(0))] + threes * are_named
    if not teams:
        return lines
    team_at = {line.number: top.cell(0).rstrip(":") for top, *players in teams for line in players}
    tops = {block[0].number for block in teams}
    start = min(_count_titles(lines), sum(line.number < min(tops) for line in lines))
    body = [line for line in unnumbered(lines[start:]) if line.number not in tops]
    table = [line._replace(cells=[*line.cells, team_at.get(line.number, "")]) for line in body]
    return [*lines[:start], SheetRow(0, ["Name", "Team"]), *table]


def _starts_with_a_team(block: Sequence[SheetRow]) -> bool:
    """Three names of a kind could be three players."""
    top, *players = (line.cell(0) for line in block)
    return not is_name(top) or (" " not in top and all(" " in it for it in players))


def is_remark(line: SheetRow) -> bool:
    """A comment, a total, a sentence or a ruled line."""
    if line.uncomputed and not line.filled:
        return False
    first, *others = line.filled
    names = " ".join(filter(is_name, others))
    has_names = " " in names or names != names.lower()  # "Total, four" has none
    # "# Kim" is struck out, but "#Winners" and "# 1 Stunnas" may be teams.
    if first.startswith(("# ", "//", "```")) and not (has_names and re.match(r"# \d\d? ", first)):
        return True
    if any("@" in cell for cell in line.cells) or ERROR_VALUE.fullmatch(first):
        return False
    if not others and not MARKER.match(first):
        is_sentence = len(PROSE.findall(first)) > 1 and not re.search("[&+/:(]| - |partner", first)
        if is_sentence or first.startswith("#") or first.endswith(":"):
            return True
    if FOOTER.fullmatch(first):
        return first.endswith((":", " by")) or not (has_names or _is_team_and_pair(first))
    return not any(map(str.isalnum, "".join(line.cells)))


def _is_team_and_pair(cell: str) -> bool:
    """As "2 Pair: Jo & Cy" is, and "Note: cards and snacks" is not."""
    team, people = people_in(cell[:LONGEST_CELL])
    return any(map(str.isdigit, team)) and len(people) == 2 and all(is_name(it.name) for it in people)


def unnumbered(lines: Sequence[SheetRow]) -> list[SheetRow]:
    """Without a typed list's numbers and bullets. A bare number is one only if most lines have one: "4 Aces" is not."""
    is_numbered = 2 * sum(bool(NUMBER.match(line.cell(0))) for line in lines) > len(lines)
    letters = [it[1].upper() for line in lines if (it := LETTER.match(line.cell(0)))]  # or else they are initials
    is_lettered = letters[:3] == ["A", "B", "C"] or letters[:2] == ["I", "II"]

    def bare(cell: str) -> str:
        found = MARKER.match(cell) or (is_numbered and NUMBER.match(cell)) or (is_lettered and LETTER.match(cell))
        return cell[found.end() :] if found and not has_address([cell.partition(" ")[0]]) else cell

    return [line._replace(cells=[bare(line.cell(0)), *line.cells[1:]]) for line in lines]


def header_places(lines: Sequence[SheetRow]) -> list[int]:
    """Below the first, a header is mostly headings: a ticket of the type "Player" for the team "Duo" is not one."""
    found = [at for at, line in enumerate(lines) if is_header(line.cells)]
    known = set(lines[found[0]].cells) if found else set()

    def is_mostly_headings(cells: Sequence[str]) -> bool:
        return 2 * sum(cell in known or bool(kind_of(cell)) for cell in cells) >= len(cells)

    return [at for at in found if is_mostly_headings(lines[at].filled)]


def _sparse_header(lines: Sequence[SheetRow]) -> list[int]:
    """One known heading is enough in a table's first row, or in the row just above the first address."""
    top = next((at for at, line in enumerate(lines) if len(line.filled) > 1), None)
    if top is None:
        return []
    addressed = next((at for at, line in enumerate(lines) if has_address(line.cells)), len(lines))
    places = [top] if addressed == len(lines) else [at for at in (top, addressed - 1) if 0 <= at < addressed]
    return [at for at in places if any(map(kind_of, lines[at].cells))][:1]


def _under(upper: SheetRow, header: SheetRow) -> SheetRow:
    """A header of two rows. "Player 2" may stand over both "Name" and "Email"."""
    cells, owner = [], ""
    for at, cell in enumerate(header.cells):
        if upper.cell(at):
            owner = upper.cell(at) if heading_of(upper.cell(at)) == Heading(Whose.PARTNER, Kind.PLAYER) else ""
        is_owned = cell and cell != owner and kind_of(f"{owner} {cell}")
        cells.append(f"{owner} {cell}".strip() if is_owned else cell or upper.cell(at))
    return header._replace(cells=cells)


def _count_titles(lines: Sequence[SheetRow]) -> int:
    """With no header, a title is told by its words, by a gap below it, or by the numbers that start after it."""
    marked = [at for at, line in enumerate(lines) if MARKER.match(line.cell(0)) or NUMBER.match(line.cell(0))]
    list_start = marked[0] if 2 * len(marked) >= len(lines) > 0 else None
    is_spaced = len(lines) > 2 and lines[2].number > lines[1].number + 1
    for at, line in enumerate(lines[:-1]):
        text = "".join(line.filled)
        if len(line.filled) != 1 or "@" in text or MARKER.match(text):
            return at
        has_gap = at == 0 and lines[1].number > line.number + 1 and (not is_spaced or len(lines[1].filled) > 1)
        if is_pair(text):  # "Spades & Fish Fry" is a title, and "Spades Sisters: Al & Jo" is not
            is_title = bool(TITLE.search(text)) and not re.search("[:(;]| [-–—] ", text)
            is_title |= list_start is not None and at < list_start and lines[list_start].cell(0).startswith("1")
        else:
            is_title = has_gap or bool(TITLE.search(text) or WEAK_TITLE.search(text) or kind_of(text))
            is_title |= at < (list_start or 0)
        if not is_title:
            return at
    return max(len(lines) - 1, 0)
