"""The process that reads a workbook: xlsx on standard input, its sheets pickled on standard output.

openpyxl's read-only sheets pass over merged cells and links, and fill in every blank. Their parser does neither.
"""

import io
import pickle
import re
import sys
from typing import Any

from openpyxl import load_workbook
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange

from leagues.rosters.cells import mailbox, tidy
from leagues.rosters.rows import LARGEST_UNZIPPED, MOST_COLUMNS, MOST_ROWS, MOST_SHEETS, SheetRow
from leagues.rosters.workbook import Fault

LINK_FORMULA = re.compile(r'=HYPERLINK\("([^"]*)"(?:, *"([^"]*)")?\)', re.IGNORECASE)
TEXT_FORMULA = re.compile(r'="([^"]*)"')

Cells = dict[tuple[int, int], Any]  # by row and column, both from 1


def main() -> None:
    if sys.platform == "linux":
        import resource

        seconds, memory = map(int, sys.argv[1:])
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.stdout.buffer.write(pickled_sheets(sys.stdin.buffer.read()))


def pickled_sheets(content: bytes) -> bytes:
    """Or exit with a `Fault`."""
    try:
        return pickle.dumps(_sheets(content))
    except MemoryError:
        sys.exit(Fault.TOO_COSTLY)
    except Exception:  # openpyxl raises all sorts for a damaged file
        sys.exit(Fault.DAMAGED)


def _sheets(content: bytes) -> dict[str, list[SheetRow]]:
    book = load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
    if len(book.sheetnames) > MOST_SHEETS:
        sys.exit(Fault.TOO_MANY_SHEETS)
    return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _parse(sheet: Any, results: bool) -> tuple[Any, Cells]:
    book = sheet.parent
    parser = WorkSheetParser(sheet._get_source(), sheet._shared_strings, results, book.epoch, book._date_formats)
    found = (cell for _number, row in parser.parse() for cell in row if cell["column"] <= MOST_COLUMNS)
    kept = (cell for cell in found if cell["value"] is not None or cell["data_type"] == "str")  # "str" is a saved ""
    return parser, {(cell["row"], cell["column"]): cell for cell in kept}


def _rows(sheet: Any) -> list[SheetRow]:
    parser, typed = _parse(sheet, results=False)
    formulas = {place: str(cell["value"]) for place, cell in typed.items() if cell["data_type"] == "f"}
    saved = _parse(sheet, results=True)[1] if formulas else typed
    if sum(len(str(cell["value"])) for cell in saved.values()) > LARGEST_UNZIPPED:  # cells can share a long string
        sys.exit(Fault.TOO_LARGE)
    links = _links(sheet, parser.hyperlinks.hyperlink)
    texts = {at: _text(saved.get(at, {}).get("value"), formulas.get(at, ""), links.get(at, "")) for at in typed}
    uncomputed = {place for place in formulas if place not in saved and not texts[place]}
    filled = [place for place, text in texts.items() if text or place in uncomputed]
    numbers, columns = sorted({row for row, _at in filled}), range(1, max((at for _row, at in filled), default=0) + 1)
    if numbers and numbers[-1] > MOST_ROWS:
        sys.exit(Fault.TOO_MANY_ROWS)
    merged: dict[int, dict[int, str]] = {row: {} for row in numbers}
    for span in parser.merged_cells.mergeCell if parser.merged_cells else ():
        for row in merged.keys() & range(span.min_row + 1, min(span.max_row, MOST_ROWS) + 1):
            merged[row][span.min_col - 1] = texts.get((span.min_row, span.min_col), "")
    gaps = {row: frozenset(at - 1 for at in columns if (row, at) in uncomputed) for row in numbers}
    return [SheetRow(row, [texts.get((row, at), "") for at in columns], merged[row], gaps[row]) for row in numbers]


def _links(sheet: Any, links: list[Any]) -> Cells:
    archive, path = sheet.parent._archive, get_rels_path(sheet._worksheet_path)  # type: ignore[no-untyped-call]
    targets = {it.id: it.target for it in get_dependents(archive, path)} if links and path in archive.namelist() else {}
    return {next(CellRange(link.ref).cells): targets.get(link.id, "") for link in links}


def _text(result: object, formula: str, target: str) -> str:
    """A formula that is only a text or a link needs no saved result. An address on show wins over the link's."""
    link, plain = LINK_FORMULA.fullmatch(formula), TEXT_FORMULA.fullmatch(formula)
    if result is None:
        result = (link[2] or link[1]) if link else plain[1] if plain else ""
    text = tidy(unescape(str(int(result) if isinstance(result, float) and result.is_integer() else result)))
    box = mailbox((link[1] if link else target)[:1000])
    return f"{text} <{box.address}>" if box and text and "@" not in text else text
