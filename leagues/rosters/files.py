"""Telling kinds of file apart by their content."""

from typing import NamedTuple

from games.engine.records.text import decode, detect_encoding
from leagues.rosters.cells import has_address
from leagues.rosters.delimited import read_lines
from leagues.rosters.headings import is_header
from leagues.rosters.players import read_players
from leagues.rosters.rows import LARGEST_FILE, MEGABYTE, BadRoster, RosterRow, SheetRow, quoted
from leagues.rosters.sections import blocks_as_table
from leagues.rosters.wording import gettext as _
from leagues.rosters.workbook import read_sheets

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
PDF = b"%PDF"
MARKUP = ("<?xml", "<!doctype", "<html", "<table", "<meta", "{\\rtf", '{"', "[{", "{\n", "[\n", "begin:vcard")


class Sheet(NamedTuple):
    lines: list[SheetRow]
    title: str = ""  # if a workbook has others

    def refusal(self, why: BadRoster) -> BadRoster:
        if not self.title:
            return why
        return BadRoster(_("Sheet %(title)s: %(why)s") % {"title": quoted(self.title), "why": why})


def read_roster(content: bytes | str, encoding: str | None = None) -> list[RosterRow]:
    """Every player in a CSV, TSV or xlsx file or in typed text, or `BadRoster`. An encoding not given is detected."""
    sheet = read_sheet(content, encoding)
    try:
        return read_players(sheet.lines)
    except BadRoster as why:
        raise sheet.refusal(why) from None


def read_sheet(content: bytes | str, encoding: str | None = None) -> Sheet:
    """The cells, before they have a meaning."""
    if isinstance(content, str):
        content, encoding = content.encode(errors="surrogatepass"), "utf-8"
    if len(content) > LARGEST_FILE:
        text = _("The file is larger than %(size)d MB. Save only the list of players, as CSV or xlsx.")
        raise BadRoster(text % {"size": LARGEST_FILE // MEGABYTE})
    if content.startswith(OLD_EXCEL):
        raise BadRoster(_("This is an old .xls file, or has a password. Save it as CSV or xlsx, with no password."))
    if content.startswith(PDF):
        raise BadRoster(_("This is a PDF. Save the spreadsheet that it came from as CSV or xlsx."))
    if content.startswith(ZIP):
        return _from_sheets(read_sheets(content))
    text = _text(content, encoding or detect_encoding(content))
    if text.lstrip()[:20].lower().startswith(MARKUP):
        raise BadRoster(_("This is a web page or a document, not a table. Save the list as CSV or xlsx."))
    return Sheet(blocks_as_table(read_lines(text)))


def may_be_text(content: bytes) -> bool:
    """Whether an encoding makes any difference to how this file is read."""
    return not content.startswith((*ZIP, OLD_EXCEL, PDF))


def _text(content: bytes, encoding: str | None) -> str:
    if not encoding:
        raise BadRoster(_("This file is not text or a workbook. Save the list as CSV or xlsx."))
    try:
        return decode(content, encoding).rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS
    except UnicodeError as error:
        before = decode(content[: error.start], encoding, "replace") if isinstance(error, UnicodeDecodeError) else ""
        text = _("Line %(line)d is not %(encoding)s text. Choose another encoding, or save the list as “CSV UTF-8”.")
        raise BadRoster(text % {"line": before.count("\n") + 1, "encoding": encoding}) from error


def _from_sheets(sheets: dict[str, list[SheetRow]]) -> Sheet:
    """The one sheet that looks most like a roster: addresses count first, then headings."""
    likeness = {
        title: (any(has_address(line.cells) for line in lines), any(is_header(line.cells) for line in lines))
        for title, lines in sheets.items()
        if lines
    }
    if not likeness:
        return Sheet([])
    best = max(likeness.values())
    first, *others = (title for title in likeness if likeness[title] == best)
    if any(best) and (rival := next((title for title in others if sheets[title] != sheets[first]), None)):
        text = _("The sheets %(one)s and %(other)s both list players. Delete or hide all but the roster.")
        raise BadRoster(text % {"one": quoted(first), "other": quoted(rival)})
    return Sheet(blocks_as_table(sheets[first]), first if len(likeness) > 1 else "")
