"""Files of records: one record in any JSON layout, or one record a line."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from games.engine.errors import quoted
from games.engine.records.record import BadRecord
from games.engine.records.text import decode, detect_encoding

_SPACE = re.compile(r"[\s\ufeff]*")  # joining files leaves a byte order mark at the start of each
_BLANKS = re.compile(r"[^\S\n]*")
_WHOLE_RECORD_LINE = re.compile(r'^[ \t\ufeff]*\{(?=.*"hands").*\}[ \t]*$', re.MULTILINE)
_INNER_LINE = re.compile(r'\n(?:[ \t]+\S|["\]},])')
# In a layout without indentation a hand starts its line with a brace too, and only its first key tells it apart.
_NEXT_RECORD = re.compile(r'\n\ufeff?\{(?:\n[ \t]|\s*"(?:format|rules|start|hands)")')


class FoundRecord(NamedTuple):
    """What was found at a line of the file (counted from 1): some JSON, or the reason that there is none."""

    line: int
    data: Any = None
    fault: str | None = None

    def record(self) -> Any:
        if self.fault:
            raise BadRecord(self.fault)
        return self.data


def read_records(content: bytes) -> Iterator[FoundRecord]:
    """Every record in a file. A broken one spoils only itself; a file with none yields one fault."""
    if not (encoding := detect_encoding(content)):
        yield FoundRecord(1, fault="Line 1: the file is not text. Save the records as JSON, in UTF-8.")
        return
    text = decode(content, encoding, "replace")  # a file cut off in the middle of a letter loses only its last record
    position = _skip_space(text, 0)
    if position == len(text):
        yield FoundRecord(1, fault="The file is empty.")
    laid_out = bool(_INNER_LINE.search(text, position)) and not _WHOLE_RECORD_LINE.search(text)
    line, counted = 1, 0
    while position < len(text):
        line += text.count("\n", counted, position)
        counted = position
        try:
            data, end = _read_json(text, position, laid_out)
        except (ValueError, RecursionError) as error:
            end = _end_of_broken(text, position, laid_out)
            yield FoundRecord(line, fault=_explain(error, line, position + len(text[position:end].rstrip())))
        else:
            listed = isinstance(data, list) and data and all(isinstance(item, dict) for item in data)
            yield from (FoundRecord(line, item) for item in (data if listed else [data]))
        position = _skip_space(text, end)


def _skip_space(text: str, position: int, space: re.Pattern[str] = _SPACE) -> int:
    match = space.match(text, position)
    assert match is not None
    return match.end()


def _read_json(text: str, start: int, laid_out: bool) -> tuple[Any, int]:
    """The JSON at `start` and its end. Leftovers mean that a stray bracket closed it early, so they are its fault."""
    data, end = _DECODER.raw_decode(text, start)
    following = _skip_space(text, end, _SPACE if laid_out else _BLANKS)
    if text[following : following + 1] not in ("", "\n", "\ufeff", "{"):
        raise json.JSONDecodeError("Extra text after the record's end", text, following)
    return data, end


def _end_of_broken(text: str, start: int, laid_out: bool) -> int:
    """Where a broken record stops: with its line, or, if records take several lines, where the next one starts."""
    if not laid_out:
        line_end = text.find("\n", start)
        return line_end if line_end >= 0 else len(text)
    following = text[start] != "[" and _NEXT_RECORD.search(text, start)
    return following.start() if following else len(text)


def _explain(error: Exception, first_line: int, end: int) -> str:
    if isinstance(error, RecursionError):
        return f"Line {first_line}: the JSON is nested too deeply to be a record."
    if not isinstance(error, json.JSONDecodeError):
        return f"Line {first_line}: {error}."
    if error.pos >= end or error.msg.startswith("Unterminated string"):
        last_line = error.doc.count("\n", 0, end) + 1
        return f"Line {last_line}: the record is cut short."
    return f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg.removesuffix(' at')}."


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data and data[key] != value:
            raise ValueError(f"the key {quoted(key)} is given twice, with different values")
        data[key] = value
    return data


def _short_int(digits: str) -> int:
    if len(digits) > 100:
        raise ValueError(f"the number {quoted(digits)} is too long")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_int=_short_int)
