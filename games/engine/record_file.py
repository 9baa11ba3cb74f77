"""Files of records: one record in any JSON layout, or one record a line."""

import codecs
import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine.errors import quoted
from games.engine.record import BadRecord

_SPACE = re.compile(r"[\s\ufeff]*")  # joining files leaves a byte order mark at the start of each


class Entry(NamedTuple):
    """What was found at a line of the file (counted from 1): some JSON, or the reason that there is none."""

    line: int
    data: Any = None
    fault: str | None = None

    def record(self) -> Any:
        if self.fault:
            raise BadRecord(self.fault)
        return self.data


def read_entries(content: bytes) -> Iterator[Entry]:
    """Every record in a file. A broken one spoils only itself; a file with none yields one fault."""
    text = _decode(content)
    position = _skip_space(text, 0)
    if position == len(text):
        yield Entry(1, fault="The file is empty.")
    line, counted = 1, 0
    while position < len(text):
        line += text.count("\n", counted, position)
        counted = position
        try:
            data, end = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            end = _end_of_broken(text, position)
            yield Entry(line, fault=_explain(text[position:end].rstrip(), line, error))
        else:
            listed = isinstance(data, list) and data and all(isinstance(item, dict) for item in data)
            yield from (Entry(line, item) for item in (data if listed else [data]))
        position = _skip_space(text, end)


def _decode(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        # Older Windows editors. Only names fall outside ASCII, so a wrong guess cannot change a verdict.
        text = content.removeprefix(codecs.BOM_UTF8).decode("utf-8" if encoding == "utf-8-sig" else encoding, "replace")
    return re.sub(r"\r\n?", "\n", text)


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    assert match is not None
    return match.end()


def _end_of_broken(text: str, start: int) -> int:
    """Where a broken record stops: with its line, or, if it is laid out over several, where the next one starts."""
    line_end = text.find("\n", start)
    if line_end < 0:
        return len(text)
    continues = re.compile(r'\n*[ \t]*["\]}]|\n*[ \t]+\{(?!\s*"format")').match(text, line_end)
    if not (text[start] in "{[" and continues):
        return line_end
    following = re.compile(r"\n\{").search(text, line_end)
    return following.start() if following else len(text)


def _explain(source: str, first_line: int, error: Exception) -> str:
    if isinstance(error, RecursionError):
        return f"Line {first_line}: the JSON is nested too deeply to be a record."
    if not isinstance(error, json.JSONDecodeError):
        return f"Line {first_line}: {error}."
    if error.lineno > first_line + source.count("\n"):
        return f"Line {first_line}: the record is cut short."
    return f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg.removesuffix(' at')}."


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise ValueError(f"the key {quoted(key)} is given twice, with different values")
    return data


def _short_int(digits: str) -> int:
    if len(digits) > 100:
        raise ValueError(f"the number {quoted(digits)} is too long")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_int=_short_int)
