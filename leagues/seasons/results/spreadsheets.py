"""Rows as a CSV file, in which text stays text and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
# Quotes do not stop a spreadsheet from reading 007 as 7, or 7-11 and May 5 as dates.
_VALUE = re.compile(rf"true|false|(?=.*\d)([\d\W]|{_MONTH}|[ap]m|(?<=\d)e(?=[-+]?\d))+", re.IGNORECASE)


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Every text is quoted, since a spreadsheet that splits on semicolons would find a new cell inside a bare one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def as_download(content: bytes, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{name}.csv")
    return HttpResponse(content, "text/csv; charset=utf-8", headers={"Content-Disposition": disposition or ""})


def _as_text(cell: object) -> object:
    """A spreadsheet neither runs nor converts a cell that starts with an apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and (_FORMULA.match(cell) or _VALUE.fullmatch(cell)) else cell
