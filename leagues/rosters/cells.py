"""The text of one cell, and the address that it may hold."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from leagues.rosters.rows import LONGEST_ADDRESS

# Soft hyphens, zero-width spaces and direction marks come along unseen when text is pasted.
INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
KEPT_AS_TEXT = re.compile(r'="([^"]*)"')
ADDRESS = r"[^\s@<>()\[\],;:|\"]+@[^\s@<>()\[\],;:|\"]+"
BARE = re.compile(ADDRESS)
NAMED = re.compile(r"([^<>]*)<([^<>]+)>|([^()]*)\(([^()]+)\)")
WORD = r"[a-z0-9!#$%&'*+/=?^_`{}~-]+"
LABEL = r"(?!-)[a-z0-9\xa1-\uffff-]{1,63}(?<!-)"
ENDING = r"(?!-)[a-z\xa1-\uffff-]{2,63}(?<!-)|xn--[a-z0-9]{1,59}"
# "=?" begins an encoded word, which a mail header would turn into another address.
VALID = re.compile(rf"(?!=\?){WORD}(\.{WORD})*@(localhost|({LABEL}\.)+({ENDING}))", re.IGNORECASE | re.ASCII)


class Mailbox(NamedTuple):
    name: str
    address: str


def tidy(text: str) -> str:
    text = " ".join(INVISIBLE.sub("", text).split())
    if kept := KEPT_AS_TEXT.fullmatch(text):
        text = kept[1].strip()
    return unicodedata.normalize("NFC", text) if len(text) < 1000 else text  # its time can grow as the square


def mailbox(cell: str) -> Mailbox | None:
    """Take apart `address`, `mailto:address`, `Name <address>` or `Name (address)`. The address may yet be invalid."""
    if "@" not in cell and "%40" not in cell:
        return None
    name, address = "", cell.strip(",; ")
    if named := NAMED.fullmatch(address):
        name, address = named[1] or named[3] or "", (named[2] or named[4]).strip()
    if address.lower().startswith("mailto:"):
        address = unquote(address[len("mailto:") :].partition("?")[0]).strip()
    address = _unwrapped(address).removeprefix("'")
    if not BARE.fullmatch(address):
        return None
    name = _unwrapped(name.strip())
    return Mailbox("" if name.lower() == address.lower() else name, address.lower())


def has_address(cells: Iterable[str]) -> bool:
    return any(map(mailbox, cells))


def is_valid_address(address: str) -> bool:
    if len(address) > LONGEST_ADDRESS or not address.isprintable() or not VALID.fullmatch(address):
        return False
    try:
        domain = address.partition("@")[2].encode("idna").decode()  # as it is sent
    except UnicodeError:
        return False
    return bool(VALID.fullmatch(f"a@{domain}"))


def _unwrapped(text: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”") else text
