import codecs
import copy
import json
import sys

import pytest
from hypothesis import given, strategies as st

from games.engine.presets import PRESETS
from games.engine.records.files import read_records
from games.engine.records.referee import verdict
from tests.games.engine.random_play import random_record
from tests.games.engine.strategies import examples

RECORD = random_record(PRESETS["classic"], seed=1, steps=10) | {
    "rules": {"preset": "classic", "target": 300},
    "start": {"totals": [10, 0], "bags": [0, 0]},
    "players": [{"name": "Zoë"}],
}
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, ensure_ascii=False, indent=2)


def verdicts(content):
    return [verdict(entry) for entry in read_records(content.encode() if isinstance(content, str) else content)]


def oks(content):
    return [result["ok"] for result in verdicts(content)]


def damaged(text):
    """The text cut short, less a character, and with a stray one, at every place where it has punctuation."""
    for at, character in enumerate(text):
        if character in '{}[]:,"':
            yield text[: at + 1]
            yield text[:at] + text[at + 1 :]
            yield from (text[: at + 1] + stray + text[at + 1 :] for stray in '}]"')


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (PRETTY, 1),
        (json.dumps(RECORD, indent=0, sort_keys=True), 1),
        (f"\n{LINE}  \n\n{LINE}", 2),
        (f"{LINE}\r\n{LINE}\r\n", 2),
        (f"{LINE}\r{LINE}\r", 2),
        (f"\ufeff{LINE}\n\ufeff{LINE}\n", 2),
        (LINE + LINE, 2),
        (f"{PRETTY}\n{PRETTY}", 2),
        (json.dumps([RECORD, RECORD], indent=2), 2),
    ],
    ids=["pretty", "flat", "blank lines", "CRLF", "CR", "joined with marks", "joined", "two pretty", "a list"],
)
def test_records_are_found_in_any_layout(text, count):
    assert oks(text) == [True] * count


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_is_read_however_it_was_saved(encoding):
    assert oks(PRETTY.encode(encoding)) == [True]


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", "Ayşe Němec"), ("cp1252", "José García"), ("cp1253", "Γιώργος Παπαδόπουλος")]
)
def test_a_name_keeps_its_letters(encoding, name):
    (found,) = read_records(LINE.replace("Zoë", name).encode(encoding))
    assert found.data["players"] == [{"name": name}]


def test_a_file_cut_off_in_the_middle_of_a_letter_loses_only_its_last_record():
    content = f"{LINE}\n{LINE}".encode()
    assert oks(content[: content.rindex("ë".encode()) + 1]) == [True, False]


def test_a_file_that_is_not_text_is_one_fault():
    (fault,) = verdicts(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert fault["error"] == "Line 1: the file is not text. Save the records as JSON, in UTF-8."


@pytest.mark.parametrize("content", [b"", b" \n", codecs.BOM_UTF8])
def test_an_empty_file_is_a_fault(content):
    assert [result["error"] for result in verdicts(content)] == ["The file is empty."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PRETTY.replace('"rules":', '"rules"'), "Line 3, column 11 is not valid JSON"),
        (PRETTY[: PRETTY.index("classic")], "Line 4: the record is cut short."),
        (f"{LINE}\n{LINE[:20]}\n{LINE}", "Line 2: the record is cut short."),
        (f"{LINE}\n\nnot json\n", "Line 3, column 1 is not valid JSON"),
        (f"{LINE}\n{LINE}]\n", f"Line 2, column {len(LINE) + 1} is not valid JSON"),
        ('{"hands": [], "hands": [1]}', "Line 1: the key 'hands' is given twice"),
        ('{"start": ' + "9" * 5000 + "}", "Line 1: the number"),
        ("[" * 100_000, "Line 1: the JSON is nested too deeply"),
    ],
    ids=["colon", "cut", "cut line", "text", "bracket", "key twice", "long number", "deep"],
)
def test_a_broken_file_gets_a_message_that_names_the_place(text, message):
    (fault,) = (result for result in verdicts(text) if not result["ok"])
    assert (fault["hand"], fault["action"]) == (None, None)
    assert fault["error"].startswith(message)


@pytest.mark.parametrize("indent", [0, 2, "\t"])
def test_a_broken_pretty_record_gets_one_verdict(indent):
    assert [text for text in damaged(json.dumps(RECORD, indent=indent)) if len(verdicts(text)) != 1] == []


def test_a_broken_pretty_list_of_records_gets_one_verdict():
    assert oks(json.dumps([RECORD, RECORD], indent=2)[:-30]) == [False]


def test_a_broken_pretty_record_does_not_spoil_the_next():
    assert oks(PRETTY[: PRETTY.index('"hands"')].rstrip() + "\n" + PRETTY) == [False, True]


def test_a_broken_line_spoils_only_itself():
    for line in damaged(LINE):
        results = oks(f"{LINE}\n{line}\n{LINE}\n")
        assert (len(results), results[0], results[-1]) == (3, True, True), line


def test_each_of_several_broken_lines_gets_its_own_verdict():
    assert oks(f"{LINE[:50]}\n{LINE[1:]}\n2 games\nnull\n{LINE}") == [False, False, False, False, True]
    assert oks(f"{LINE[:50]}\nnot json\n") == [False, False]


def test_an_unknown_key_is_ignored_even_if_it_holds_nan():
    assert oks(json.dumps(RECORD | {"rating": float("nan")})) == [True]


def test_json_nested_almost_too_deeply_to_read_is_refused_without_a_traceback():
    for depth in range(sys.getrecursionlimit() - 200, sys.getrecursionlimit()):
        assert oks(LINE.replace("300", "[" * depth + "]" * depth)) == [False]


def slots(node):
    """Every place in some JSON that holds a value, as (container, key)."""
    if isinstance(node, dict | list):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from slots(node[key])


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "AS", "0 look", "9 bid 1", "\ud800"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["deal", "bags", "nil"]), inner),
    max_leaves=4,
)
SAMPLES = [RECORD, *(random_record(PRESETS[name], seed=2, steps=8) for name in ("two-player", "jjdd"))]


@examples(400)
@given(st.sampled_from(SAMPLES), st.data())
def test_a_mutated_record_gets_one_printable_verdict(sample, data):
    record = copy.deepcopy(sample)
    for _ in range(data.draw(st.integers(1, 2))):
        places = list(slots(record))
        container, key = places[data.draw(st.integers(0, len(places) - 1))]
        if data.draw(st.integers(0, 3)):
            container[key] = data.draw(JUNK)
        else:
            del container[key]
    (result,) = verdicts(json.dumps(record))
    assert result["ok"] or result["error"].isprintable()


@examples(200)
@given(st.sampled_from([LINE, PRETTY]), st.integers(0, len(LINE)), st.integers(0, 20), st.binary(max_size=8))
def test_mutated_bytes_get_a_verdict(text, at, length, junk):
    content = text.encode()
    assert verdicts(content[:at] + junk + content[at + length :])
