"""Released parts of the roster reader whose work has gone to a library."""

import io
from dataclasses import dataclass, field
from typing import IO, Any
from zipfile import ZipFile

from games.engine.records.text import detect_encoding
from leagues.rosters import BadRoster, files, workbook


def decode(content: bytes) -> str:
    return files._text(content, detect_encoding(content))


def too_large() -> BadRoster:
    return workbook._refusal(workbook.Fault.TOO_LARGE)


def unzipped(content: bytes) -> io.BytesIO:
    workbook._check_parts(content)
    return io.BytesIO(content)


class Metered(ZipFile):
    left, price = 700_000, 15

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        with super().open(name) as stream:
            xml = stream.read()
        self.charge((xml.count(b"<") - xml.count(b"</")) * self.price)
        return io.BytesIO(xml)

    def charge(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise workbook._refusal(workbook.Fault.TOO_COSTLY)


@dataclass
class Markup:
    last_row: int = 0
    links: dict[tuple[int, int], str] = field(default_factory=dict)
    literals: dict[tuple[int, int], str] = field(default_factory=dict)
    uncomputed: dict[int, set[int]] = field(default_factory=dict)
    merged: dict[int, dict[int, int]] = field(default_factory=dict)
