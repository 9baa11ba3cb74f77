"""The process that reads a workbook: xlsx on standard input, its sheets pickled on standard output.

openpyxl's read-only mode gives results, formulas and error values, but not merged cells. Those come from calamine.
"""

import io
import pickle
import re
import sys
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula
from python_calamine import CalamineError, CalamineWorkbook

from leagues.rosters.cells import mailbox, tidy
from leagues.rosters.rows import LARGEST_UNZIPPED, MEGABYTE, MOST_COLUMNS, MOST_ROWS, MOST_SHEETS, SheetRow
from leagues.rosters.workbook import Fault

MOST_SECONDS = 5  # of processor time, so that a busy machine refuses no more than an idle one
MOST_MEMORY = 256 * MEGABYTE
LINK_FORMULA = re.compile(r'=HYPERLINK\("([^"]*)"(?:, *"([^"]*)")?\)', re.IGNORECASE)
TEXT_FORMULA = re.compile(r'="([^"]*)"')

Merge = tuple[tuple[int, int], tuple[int, int]]  # two corners, each a row and a column from 0


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        pickle.dump(_sheets(sys.stdin.buffer.read()), sys.stdout.buffer)
    except SystemExit:
        raise
    except MemoryError:
        sys.exit(Fault.TOO_COSTLY)
    except BaseException:  # the libraries raise all sorts for a damaged file, and calamine's panic is no Exception
        sys.exit(Fault.DAMAGED)


def _sheets(content: bytes) -> dict[str, list[SheetRow]]:
    results = load_workbook(io.BytesIO(content), read_only=True, keep_links=False, data_only=True)
    if len(results.sheetnames) > MOST_SHEETS:
        sys.exit(Fault.TOO_MANY_SHEETS)
    formulas = load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
    layouts = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = {}
    room = LARGEST_UNZIPPED  # cells can share a long string, so each use is counted
    for sheet in results.worksheets:
        if sheet.sheet_state == "visible":
            rows = {}
            for row in _rows(sheet, formulas[sheet.title]):
                rows[row.number] = row
                if (room := room - sum(map(len, row.cells))) < 0:
                    sys.exit(Fault.TOO_LARGE)
            sheets[sheet.title] = _laid_out(rows, _merges(layouts, sheet.title))
    return sheets


def _rows(results: Any, formulas: Any) -> Iterator[SheetRow]:
    results.reset_dimensions()  # some programs state a wrong size
    formulas.reset_dimensions()
    saved_rows = enumerate(results.iter_rows(max_col=MOST_COLUMNS), 1)  # parsed only as far as the last formula
    for number, typed in enumerate(formulas.iter_rows(max_col=MOST_COLUMNS, values_only=True), 1):
        if typed.count(None) == MOST_COLUMNS:
            continue
        cells, uncomputed = [""] * MOST_COLUMNS, set()
        saved: Any = None
        for at, value in enumerate(typed):
            if value is not None and _is_formula(value):
                saved = saved or next(row for found, row in saved_rows if found == number)
                cells[at] = _text(saved[at].value, str(value))
                if not cells[at] and saved[at].value is None and saved[at].data_type != "str":  # "str" is a saved ""
                    uncomputed.add(at)
            elif value is not None:
                cells[at] = _text(value)
        if any(cells) or uncomputed:
            if number > MOST_ROWS:
                sys.exit(Fault.TOO_MANY_ROWS)
            yield SheetRow(number, cells, uncomputed=frozenset(uncomputed))


def _is_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else isinstance(value, ArrayFormula | DataTableFormula)


def _text(result: object, formula: str = "") -> str:
    """A formula that is only a text or a link needs no saved result. An address on show wins over the link's."""
    link, plain = LINK_FORMULA.fullmatch(formula), TEXT_FORMULA.fullmatch(formula)
    if result is None:
        result = (link[2] or link[1]) if link else plain[1] if plain else ""
    text = tidy(unescape(str(int(result) if isinstance(result, float) and result.is_integer() else result)))
    box = link and mailbox(link[1][:1000])
    return f"{text} <{box.address}>" if box and text and "@" not in text else text


def _merges(book: CalamineWorkbook, title: str) -> list[Merge]:
    try:
        return book.get_sheet_by_name(title).merged_cell_ranges or []
    except CalamineError:  # openpyxl has found the sheet sound, but calamine holds every cell up to the farthest
        sys.exit(Fault.TOO_COSTLY)


def _laid_out(rows: dict[int, SheetRow], merges: list[Merge]) -> list[SheetRow]:
    """The rows at the sheet's width, each with the merged cells that reach down to it."""
    width = max((at + 1 for row in rows.values() for at, cell in enumerate(row.cells) if cell), default=0)
    merged: dict[int, dict[int, str]] = {number: {} for number in rows}
    for (top, left), (bottom, _right) in merges:
        if first := rows.get(top + 1):
            for number in rows.keys() & range(top + 2, min(bottom + 1, MOST_ROWS) + 1):
                merged[number][left] = first.cell(left)
    return [row._replace(cells=row.cells[:width], merged=merged[number]) for number, row in rows.items()]
