"""From bytes to text, for record files and rosters."""

import re

# What editors and spreadsheets save. With all of chardet's to choose from, a short file is misread more often.
ENCODINGS = (
    *("utf-8", "ascii", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874"),
    *("iso8859-2", "iso8859-7", "iso8859-9", "koi8-r", "mac-roman", "cp850", "cp866"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)


def detect_encoding(content: bytes) -> str | None:
    """The likeliest of `ENCODINGS`, or None for a file that is not text."""
    import chardet  # takes a tenth of a second, and most processes never read a file

    found = chardet.detect(content, max_bytes=len(content) or 1, include_encodings=ENCODINGS, compat_names=False)
    return found["encoding"]


def decode(content: bytes, encoding: str, errors: str = "strict") -> str:
    """The text with plain line ends and no byte order mark."""
    return re.sub(r"\r\n?", "\n", content.decode(encoding, errors)).lstrip("\ufeff")
