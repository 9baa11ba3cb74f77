"""Opening an xlsx file so that neither its size nor its number of tags can keep the reader busy."""

import io
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.utils.translation import gettext as _

from leagues.rosters.rows import LARGEST_UNZIPPED, MEGABYTE, BadRoster

MOST_PARTS = 1000
MOST_WORK = 700_000  # in tags read. 5,000 rows of a dozen columns fit
DEAR = 15  # what a tag costs where openpyxl makes a checked object of it, as it does outside a sheet


class Metered(ZipFile):
    """Charges for a part before it is parsed, and each time, since many sheets can name the same one."""

    left = MOST_WORK
    price = DEAR

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        with super().open(name) as stream:
            xml = stream.read()
        tags = xml.count(b"<") - xml.count(b"</")
        self.charge(tags * max(self.price, DEAR // 3 if name.endswith(".rels") else 1) + len(xml) // 200)
        return io.BytesIO(xml)

    def charge(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise _too_intricate()


def unzipped(content: bytes) -> io.BytesIO:
    """A copy with no compression, in which no part is longer than it declared."""
    copy = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as archive, ZipFile(copy, "w") as plain:
        names, parts = archive.namelist(), archive.infolist()
        if "content.xml" in names:
            raise BadRoster(_("This is an OpenDocument (.ods) file. Save it as CSV or xlsx."))
        is_workbook = any(name.startswith("xl/") and name.endswith(".xml") for name in names)
        if not is_workbook or "xl/workbook.bin" in names:
            raise BadRoster(_("This file is not an xlsx workbook. Save the list as CSV or xlsx."))
        if sum(part.file_size for part in parts) > LARGEST_UNZIPPED:
            raise too_large()
        if len(parts) > MOST_PARTS:
            raise _too_intricate()
        for part in parts:
            if part.compress_type in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound the others
                with archive.open(part) as stream:
                    plain.writestr(part.filename, stream.read(part.file_size))
    return copy


def too_large() -> BadRoster:
    text = _("The workbook holds more than %(size)d MB when unzipped. Save only the list of players, as CSV.")
    return BadRoster(text % {"size": LARGEST_UNZIPPED // MEGABYTE})


def _too_intricate() -> BadRoster:
    return BadRoster(_("The workbook has too many cells or styles. Save only the list of players, as CSV."))
