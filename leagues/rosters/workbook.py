"""The visible sheets of an xlsx file, as text.

openpyxl streams the values. Its full mode would also give merged cells and links, but makes an object for every cell
that they span, so a tiny file could fill the memory: those are read from the sheet's XML instead.
"""

import io
import re
import warnings
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.xml.functions import fromstring  # defusedxml's, which refuses entities

from leagues.rosters.archive import Metered, too_large, unzipped
from leagues.rosters.cells import mailbox, tidy
from leagues.rosters.rows import (
    LARGEST_UNZIPPED,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    BadRoster,
    SheetRow,
    too_many_rows,
)

LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
LINK_FORMULA = re.compile(r'HYPERLINK\("([^"]*)"(?:, *"([^"]*)")?\)', re.IGNORECASE)
TEXT_FORMULA = re.compile(r'"([^"]*)"')
MOST_MERGED_CELLS = 10 * MOST_ROWS
ROW_WORK = 20  # a row is read at its full width, however few tags it has

Place = tuple[int, int]  # a row from 1 and a column from 0


@dataclass
class Markup:
    """What a sheet says beyond its values."""

    last_row: int = 0
    links: dict[Place, str] = field(default_factory=dict)
    literals: dict[Place, str] = field(default_factory=dict)  # the plain results of formulas saved without one
    uncomputed: dict[int, set[int]] = field(default_factory=dict)
    merged: dict[int, dict[int, int]] = field(default_factory=dict)  # by row and column, the row that has the text


def read_sheets(content: bytes) -> dict[str, list[SheetRow]]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that openpyxl drops
            return _read_sheets(*_open(unzipped(content)))
    except BadRoster:
        raise
    except Exception as error:  # zipfile, the XML parser and openpyxl raise all sorts for a damaged file
        raise BadRoster(_("The workbook is damaged. Open it and save it again, as xlsx or CSV.")) from error


def _open(file: io.BytesIO) -> tuple[Metered, list[Any]]:
    """Those of `load_workbook`'s steps that the values need."""
    reader: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.archive = archive = Metered(file)
    reader.read_chartsheet = lambda sheet, link: None
    reader.read_manifest()
    reader.read_workbook()
    if len(reader.parser.sheets) > MOST_SHEETS:
        text = _("The workbook has more than %(most)d sheets. Save only the list of players.")
        raise BadRoster(text % {"most": MOST_SHEETS})
    apply_stylesheet(archive, reader.wb)  # which says what is a date
    archive.price = 1
    reader.read_strings()
    reader.read_worksheets()
    return archive, reader.wb.worksheets


def _read_sheets(archive: Metered, sheets: list[Any]) -> dict[str, list[SheetRow]]:
    found: dict[str, list[SheetRow]] = {}
    room = LARGEST_UNZIPPED  # cells can share a long string, so each use is counted
    for sheet in sheets:
        if sheet.sheet_state != "visible":
            continue
        markup = _markup(archive, sheet._worksheet_path)
        texts = {}
        rows = sheet.iter_rows(1, markup.last_row or 1, 1, MOST_COLUMNS, values_only=True)
        for number, values in enumerate(rows, 1):
            if values.count(None) < len(values) or number in markup.uncomputed:
                archive.charge(ROW_WORK)
                texts[number] = [_text(value) for value in values]
                room -= sum(map(len, texts[number]))
            if room < 0:
                raise too_large()
        found[sheet.title] = _lines(texts, markup)
    return found


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unescape(str(value))


def _lines(texts: dict[int, list[str]], markup: Markup) -> list[SheetRow]:
    rows = {number: [_cell(text, (number, at), markup) for at, text in enumerate(row)] for number, row in texts.items()}
    width = max((at + 1 for cells in rows.values() for at, cell in enumerate(cells) if cell), default=0)
    lines = []
    for number, cells in rows.items():
        uncomputed = frozenset(at for at in markup.uncomputed.get(number, ()) if not cells[at])
        merged = {at: rows[top][at] for at, top in markup.merged.get(number, {}).items() if top in rows}
        if any(cells) or uncomputed:
            lines.append(SheetRow(number, cells[:width], merged, uncomputed))
    return lines


def _cell(text: str, place: Place, markup: Markup) -> str:
    """An address on show wins over its link, which Excel keeps when the cell is typed over."""
    text = text or markup.literals.get(place, "")
    if not text:
        return ""
    text = tidy(text)
    box = mailbox(markup.links.get(place, "")[:1000])
    return f"{text} <{box.address}>" if box and text and "@" not in text else text


def _markup(archive: ZipFile, path: str) -> Markup:
    markup = Markup()
    sheet = fromstring(archive.read(path))
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            column = coordinate_to_tuple(cell.attrib["r"])[1] if cell.get("r") else column + 1
            formula = cell.findtext("{*}f")
            if column <= MOST_COLUMNS and (formula is not None or any(cell.itertext())):
                markup.last_row = max(markup.last_row, number)
                if formula is not None:
                    has_result = bool(cell.findtext("{*}v")) or cell.get("t") == "str"
                    _note_formula(markup, (number, column - 1), formula, has_result)
        if markup.last_row > MOST_ROWS:
            raise too_many_rows()

    targets = _link_targets(archive, PurePosixPath(path))
    for link in sheet.iterfind("{*}hyperlinks/{*}hyperlink"):
        number, column = coordinate_to_tuple(link.attrib["ref"].partition(":")[0])
        markup.links[number, column - 1] = targets.get(link.get(LINK_ID, ""), "")
    _note_merges(markup, [merge.attrib["ref"] for merge in sheet.iterfind("{*}mergeCells/{*}mergeCell")])
    return markup


def _note_formula(markup: Markup, place: Place, formula: str, has_result: bool) -> None:
    if not has_result:
        markup.uncomputed.setdefault(place[0], set()).add(place[1])
    if link := LINK_FORMULA.fullmatch(formula):
        markup.links[place], markup.literals[place] = link[1], link[2] or link[1]
    elif text := TEXT_FORMULA.fullmatch(formula):
        markup.literals[place] = text[1]


def _note_merges(markup: Markup, ranges: list[str]) -> None:
    room = MOST_MERGED_CELLS
    for left, top, _right, bottom in map(range_boundaries, ranges):
        if left and top and bottom and left <= MOST_COLUMNS:
            below = range(top + 1, min(bottom, markup.last_row) + 1)
            room -= len(below)
            if room < 0:
                raise BadRoster(_("The workbook has too many merged cells. Unmerge them, or save it as CSV."))
            for number in below:
                markup.merged.setdefault(number, {})[left - 1] = top


def _link_targets(archive: ZipFile, sheet: PurePosixPath) -> dict[str, str]:
    path = str(sheet.parent / "_rels" / f"{sheet.name}.rels")
    if path not in archive.namelist():
        return {}
    return {link.attrib["Id"]: link.get("Target", "") for link in fromstring(archive.read(path))}
