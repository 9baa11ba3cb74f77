"""Whatever is given as a roster yields players who can be stored, or a reason that can be shown."""

import re
from pathlib import Path
from zipfile import ZipFile

from hypothesis import given, strategies as st

from leagues.rosters import BadRoster, Plan, Use, read_columns, read_roster, read_sheet
from leagues.rosters.rows import LONGEST_ADDRESS, LONGEST_NAME, LONGEST_TEAM
from tests.fuzz.mutations import mutated, runs, spliced, words
from tests.leagues.rosters.test_workbooks import in_this_process, zipped

SAMPLES = Path(__file__).parents[1] / "leagues/rosters/samples"
TEXTS = [path.read_bytes() for path in sorted([*SAMPLES.glob("*.csv"), *SAMPLES.glob("pairs/*")])]
BOOKS = [path.read_bytes() for path in sorted(SAMPLES.glob("*.xlsx"))]
TABLE = [["Name", "Email", "Team"], ["Kim", "kim@example.org", "Aces"], ["Al", "Al <al@example.org>", "Aces"]]
CELLS = ["first name", "e-mail", "mailto:%00@example.org", "a@b", "=A1", '="x"', "#REF!", '"', "sep=;", "x" * 81]
PUNCTUATION = [b"", b",", b";", b"\t", b'"', b"\n", b"\r", b"@", b"<", b"\0", b"\xff\xfe", b"\x81", b"\xed\xa0\x80"]
TYPED = [*"\n\n\n\t,;:()&/ ", "Al", "Jo Fox", " and ", " - ", "1. ", "TBD", "al@example.org", "Name", "Partner", "Team"]
PLANS = st.builds(Plan, st.dictionaries(st.integers(0, 2), st.sampled_from(Use)), st.integers(1, 3))
XML_VALUES = [
    "",
    "0",
    "-1",
    "1e999",
    "9" * 30,
    "A0",
    "XFD1048576",
    "A1:ZZ9999",
    "s",
    "d",
    "b",
    "e",
    "_xD800_",
    "_x0000_",
]


@in_this_process
def read(content):
    try:
        rows = read_roster(content)
    except BadRoster as refusal:
        text = str(refusal)
    else:
        assert rows
        assert len({(row.email, (row.team or "").casefold()) for row in rows if row.email}) == len(
            {row.email for row in rows} - {""}
        )
        for row in rows:
            assert 0 < len(row.name) <= LONGEST_NAME
            assert len(row.email) <= LONGEST_ADDRESS
            assert len(row.team or "") <= LONGEST_TEAM or row.name in row.team
        text = "".join(f"{row.name}{row.email}{row.team}" for row in rows)
    assert text.encode()
    assert "\0" not in text


def parts_of(book):
    with ZipFile(SAMPLES / book) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@runs(150)
@given(st.sampled_from(TEXTS + BOOKS[:1]).flatmap(lambda content: spliced(content, st.sampled_from(PUNCTUATION))))
def test_a_damaged_file_is_read_or_refused(content):
    read(content)


@runs(100)
@given(mutated(TABLE, words | st.sampled_from(CELLS)), st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-16"]))
def test_a_table_with_odd_cells_is_read_or_refused(table, separator, encoding):
    read("\n".join(map(separator.join, table)).encode(encoding, "surrogatepass"))


@runs(100)
@given(st.lists(st.sampled_from(TYPED), max_size=25).map("".join), st.none() | PLANS)
def test_a_typed_list_is_read_or_refused_whatever_its_columns_are_set_to(text, plan):
    read(text)
    reading = read_columns(read_sheet(text), plan)
    assert bool(reading.refusal) != bool(reading.players)
    assert all(row.name for row in reading.players)


@runs(20)
@given(st.sampled_from(sorted(path.name for path in SAMPLES.glob("*.xlsx"))), st.data())
def test_a_workbook_with_odd_values_in_sound_xml_is_read_or_refused(book, draws):
    parts = parts_of(book)
    name = draws.draw(st.sampled_from([name for name in parts if re.search("sheet|String|workbook", name)]))
    for _ in range(draws.draw(st.integers(1, 3))):
        xml = parts[name]
        spans = [found.span() for found in re.finditer(rb'(?<==")[^":]*(?=")|(?<=>)[^<\n]+(?=<)', xml)]
        start, end = draws.draw(st.sampled_from(spans[::-1]))
        parts[name] = xml[:start] + draws.draw(st.sampled_from(XML_VALUES)).encode() + xml[end:]
    read(zipped(parts))
