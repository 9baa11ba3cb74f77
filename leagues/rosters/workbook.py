"""The visible sheets of an xlsx file, as text.

A few kilobytes of xlsx can keep a spreadsheet library busy for hours, or make it abort for want of memory. So
openpyxl runs in a process of its own, `workbook_process`, which has a ration of both.
"""

import io
import pickle
import subprocess
import sys
from enum import IntEnum
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from leagues.rosters.rows import LARGEST_UNZIPPED, MEGABYTE, MOST_SHEETS, BadRoster, SheetRow, too_many_rows
from leagues.rosters.wording import gettext as _

LONGEST_WAIT = 30  # seconds
MOST_SECONDS = 8  # of processor time, so that a busy machine refuses no more than an idle one
MOST_MEMORY = 256 * MEGABYTE
# Unless stopped, openpyxl imports numpy, which is of no use here, is slow to load and reserves memory for each core.
_PROGRAM = "import sys; sys.modules['numpy'] = None; from leagues.rosters.workbook_process import main; main()"


class Fault(IntEnum):
    """Why the process gave up, as its exit status."""

    DAMAGED = 10
    TOO_MANY_SHEETS = 11
    TOO_MANY_ROWS = 12
    TOO_LARGE = 13
    TOO_COSTLY = 14


def read_sheets(content: bytes) -> dict[str, list[SheetRow]]:
    _check_parts(content)
    return _read_apart(content)


def _read_apart(content: bytes) -> dict[str, list[SheetRow]]:
    command = [sys.executable, "-c", _PROGRAM, str(MOST_SECONDS), str(MOST_MEMORY)]
    root = Path(__file__).parents[2]
    try:
        done = subprocess.run(command, input=content, capture_output=True, cwd=root, timeout=LONGEST_WAIT)
    except subprocess.TimeoutExpired as error:
        raise _refusal(Fault.TOO_COSTLY) from error
    if done.returncode == 1:  # Python's own status for an uncaught error, which is no fault of the file
        raise RuntimeError(done.stderr.decode(errors="replace"))
    if done.returncode:
        raise _refusal(done.returncode)
    sheets: dict[str, list[SheetRow]] = pickle.loads(done.stdout)
    return sheets


def _check_parts(content: bytes) -> None:
    try:
        archive = ZipFile(io.BytesIO(content))
    except (BadZipFile, NotImplementedError, ValueError) as error:
        raise _refusal(Fault.DAMAGED) from error
    names = archive.namelist()
    if "content.xml" in names:
        raise BadRoster(_("This is an OpenDocument (.ods) file. Save it as CSV or xlsx."))
    if "xl/workbook.bin" in names or not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
        raise BadRoster(_("This file is not an xlsx workbook. Save the list as CSV or xlsx."))
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNZIPPED:
        raise _refusal(Fault.TOO_LARGE)


def _refusal(status: int) -> BadRoster:
    match status:
        case Fault.DAMAGED:
            text = _("The workbook is damaged. Open it and save it again, as xlsx or CSV.")
        case Fault.TOO_MANY_SHEETS:
            text = _("The workbook has more than %(most)d sheets. Save only the list of players.")
        case Fault.TOO_MANY_ROWS:
            return too_many_rows()
        case Fault.TOO_LARGE:
            text = _("The workbook holds more than %(size)d MB when unzipped. Save only the list of players, as CSV.")
        case _:  # or it was killed
            text = _("The workbook has too many cells or styles. Save only the list of players, as CSV.")
    return BadRoster(text % {"most": MOST_SHEETS, "size": LARGEST_UNZIPPED // MEGABYTE})
