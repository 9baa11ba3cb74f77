"""From bytes to text. A file does not name its code page, so the one that spells likelier words wins."""

import codecs
import re
import unicodedata

from django.utils.translation import gettext as _

from leagues.rosters.rows import BadRoster

MARKS = {  # UTF-32's mark begins with UTF-16's, so it goes first
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850", "cp1251")  # the earlier wins a tie
COMMON_LETTERS = "àáâãäåæçèéêëíîïñòóôõöøùúüß"
VOWELS = "aeiouyæø"
WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
UNLIKELY = 4


def decode(content: bytes) -> str:
    wide = next((name for mark, name in MARKS.items() if content.startswith(mark)), None) or _unmarked_utf16(content)
    start = content[:2000].rstrip(b"\x00")
    if not wide and len(CONTROL.findall(start)) > 2 + len(start) / 50:
        raise BadRoster(_("This file is not text or a workbook. Save the list as CSV or xlsx."))
    text = content.decode(wide, "replace") if wide else _decode_narrow(content)
    text = text.rstrip("\x00\x1a")  # padding, and the end-of-file mark of DOS
    return re.sub(r"\r\n?", "\n", text).lstrip("\ufeff")


def _unmarked_utf16(content: bytes) -> str | None:
    even, odd = content[:2000:2], content[1:2000:2]
    for name, low, high in (("utf-16-le", even, odd), ("utf-16-be", odd, even)):
        if high.count(0) > len(high) / 3 and low.count(0) < len(low) / 20:
            return name
    return None


def _decode_narrow(content: bytes) -> str:
    """Line by line, since a list pasted together from two files can mix UTF-8 with a code page."""
    content = content.removeprefix(codecs.BOM_UTF8)
    if _is_utf8(content):
        return content.decode()
    lines = content.splitlines(keepends=True)
    page = _likeliest_page(b"".join(line for line in lines if not _is_utf8(line)))
    return "".join(line.decode("utf-8" if _is_utf8(line) else page, "replace") for line in lines)


def _is_utf8(content: bytes) -> bool:
    return content.decode(errors="ignore").encode() == content


def _likeliest_page(content: bytes) -> str:
    words = [word[:40] for word in dict.fromkeys(WORD.findall(content)) if not word.isascii()][:300]
    oddness = {page: sum(_oddness(word.decode(page, "replace")) for word in words) for page in CODE_PAGES}
    page = min(CODE_PAGES, key=oddness.__getitem__)
    if oddness[page] > UNLIKELY + 1.5 * sum(byte > 127 for word in words for byte in word):
        raise BadRoster(_("The file's encoding is not one that can be read. Save it as “CSV UTF-8” or xlsx."))
    return page


def _oddness(word: str) -> int:
    padded = f" {word} "
    return sum(_odd_char(padded[:at], char, padded[at + 1 :]) for at, char in enumerate(padded) if not char.isascii())


def _odd_char(before: str, char: str, after: str) -> int:
    left, right = before[-1], after[0]
    letters = [neighbour for neighbour in (left, right) if neighbour.isalpha()]
    if char == "\xa0" or (char in "‘’“”–—" and len(letters) < 2):
        return 0
    if char in "’´":  # as in O'Brien and Kim's, but not Mar'a
        return 0 if len(before) == 2 or right.isupper() or after == "s " else 2
    if not char.isalpha() or char in "ªºµƒˆˇ":
        return UNLIKELY if letters or char == "\ufffd" else 1
    wrong_case = (left.islower() and char.isupper()) or (char.islower() and char != "ß" and right.isupper())
    wrong_case |= left.isupper() and char.isupper() and right.islower()
    if "\u0400" <= char <= "\u04ff":
        return UNLIKELY * (wrong_case or not letters or any(map(str.isascii, letters)))
    vowels = sum(map(_is_vowel, letters))
    unspeakable = min(vowels, 1) if _is_vowel(char) else 2 * (len(letters) == 2 and not vowels)
    return UNLIKELY * wrong_case + unspeakable + (char.lower() not in COMMON_LETTERS)


def _is_vowel(char: str) -> bool:
    return unicodedata.normalize("NFD", char.lower())[0] in VOWELS
