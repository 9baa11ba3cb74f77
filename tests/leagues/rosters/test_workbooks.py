import io
import pickle
import random
import sys
import warnings
from unittest import mock
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from leagues.rosters import BadRoster, read_roster, workbook
from leagues.rosters.rows import LARGEST_UNZIPPED, MEGABYTE, MOST_SHEETS
from leagues.rosters.workbook_process import pickled_sheets

SHEET = "xl/worksheets/sheet1.xml"
PLAYERS = [(2, "Kim", "kim@example.org", "Aces"), (3, "Al", "al@example.org", "Aces")]


@pytest.fixture
def book():
    book = Workbook()
    for row in [("Name", "Email", "Team"), *(player[1:] for player in PLAYERS)]:
        book.active.append(row)
    return book


def read_here(content):
    try:
        with warnings.catch_warnings(action="ignore"):  # as the process's are
            return pickle.loads(pickled_sheets(content))
    except SystemExit as fault:
        raise workbook._refusal(fault.code) from None


# For tests that read dozens of small workbooks, where starting a process for each would be most of the cost.
in_this_process = mock.patch.object(workbook, "_read_apart", read_here)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def parts_of(book):
    with ZipFile(io.BytesIO(saved(book))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(book, old, new):
    parts = parts_of(book)
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new)})


def test_a_merged_team_belongs_to_every_row_that_it_spans(book):
    book.active.merge_cells("C2:C3")
    assert read_roster(saved(book)) == PLAYERS
    assert read_roster(edited(book, b"C2:C3", b"C2:XFD1048576")) == PLAYERS


def test_a_link_gives_the_address_unless_the_cell_shows_another(book):
    book.active["B2"] = "Write to Kim"
    book.active["B2"].hyperlink = "mailto:kim@example.org"
    book.active["B3"].hyperlink = "mailto:old@example.org"
    book.active["A3"].hyperlink = "mailto:al@example.org"
    assert read_roster(saved(book)) == PLAYERS


def test_a_stray_cell_far_from_the_players_is_passed_over(book):
    book.active["XFD900"] = "a note"
    book.active["A1048576"].font = Font(bold=True)
    assert read_roster(saved(book)) == PLAYERS


def test_an_error_value_is_not_taken_for_a_blank_team(book):
    book.active["C3"] = "#REF!"
    with pytest.raises(BadRoster, match=r"^Row 3: a formula gave “#REF!”"):
        read_roster(saved(book))


def test_a_formula_whose_result_is_blank_is_a_blank(book):
    book.active["C2"] = "=D2"
    assert read_roster(edited(book, b'"C2"><f>', b'"C2" t="str"><f>'))[0].team is None


def test_a_formula_reads_as_its_saved_result(book):
    book.active["B2"] = '=HYPERLINK("mailto:kim@example.org","Write")'
    book.active["C3"] = "=C2"
    with pytest.raises(BadRoster, match=r"^Row 3: a formula has no result"):
        read_roster(saved(book))
    assert read_roster(edited(book, b'"C3"><f>C2</f><v />', b'"C3" t="str"><f>C2</f><v>Aces</v>')) == PLAYERS


def test_a_numbered_team_has_no_decimal_point(book):
    book.active["C2"] = 7
    assert read_roster(edited(book, b"<v>7</v>", b"<v>7.0</v>"))[0].team == "7"


def test_notes_formatting_and_a_wrong_stated_size_are_ignored(book):
    book.create_sheet("Notes", 0).append(["Questions", "jo@example.org"])
    book["Sheet"]["F2"] = "paid"
    book["Sheet"]["A900000"].font = Font(bold=True)
    assert read_roster(saved(book)) == PLAYERS
    del book["Notes"]
    assert read_roster(edited(book, b"A1:F900000", b"A1:A1")) == PLAYERS


def test_two_rosters_in_one_workbook_are_refused_until_one_is_hidden(book):
    other = book.copy_worksheet(book.active)
    other.title, other["A2"] = "Last year", "Jo"
    with pytest.raises(BadRoster, match="“Sheet” and “Last year”"):
        read_roster(saved(book))
    other.sheet_state = "hidden"
    assert read_roster(saved(book)) == PLAYERS


def test_a_player_past_the_last_row_is_not_dropped_in_silence(book):
    book.active["A5001"] = "Jo"
    with pytest.raises(BadRoster, match="more than 5000 rows"):
        read_roster(saved(book))


def test_a_workbook_that_unzips_too_large_is_refused(book):
    with pytest.raises(BadRoster, match="10 MB when unzipped"):
        read_roster(zipped(parts_of(book) | {SHEET: bytes(LARGEST_UNZIPPED)}))


def test_the_limit_on_sheets_is_exact(book):
    for _ in range(MOST_SHEETS - 1):
        book.create_sheet()
    assert read_roster(saved(book)) == PLAYERS
    book.create_sheet()
    with pytest.raises(BadRoster, match="more than 50 sheets"):
        read_roster(saved(book))


@pytest.mark.skipif(sys.platform != "linux", reason="memory is rationed on Linux only")
def test_a_sheet_that_would_fill_the_memory_is_refused(book, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_MEMORY", 64 * MEGABYTE)
    assert read_roster(saved(book)) == PLAYERS
    with pytest.raises(BadRoster, match="too many cells"):
        read_roster(edited(book, b"</sheetData>", b"<row>" + b"<c/>" * 400_000 + b"</row></sheetData>"))


@pytest.mark.skipif(sys.platform != "linux", reason="processor time is rationed on Linux only")
def test_a_small_workbook_of_countless_tags_is_refused(book, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_SECONDS", 1)
    monkeypatch.setattr(workbook, "MOST_MEMORY", 2048 * MEGABYTE)  # so that only time can stop it
    with pytest.raises(BadRoster, match="too many cells or styles"):
        read_roster(edited(book, b"</sheetData>", b"<row/>" * 1_600_000 + b"</sheetData>"))


def test_a_workbook_that_takes_too_long_is_refused(book, monkeypatch):
    monkeypatch.setattr("leagues.rosters.workbook.LONGEST_WAIT", 0.01)
    with pytest.raises(BadRoster, match="too many cells"):
        read_roster(saved(book))


def test_xml_entities_are_not_expanded(book):
    with pytest.raises(BadRoster, match="damaged"):
        read_roster(edited(book, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'))


@pytest.mark.parametrize(("part", "message"), [("content.xml", r"\.ods"), ("word/document.xml", "not an xlsx")])
def test_other_zipped_documents_are_refused(part, message):
    with pytest.raises(BadRoster, match=message):
        read_roster(zipped({part: b"<a/>"}))


@in_this_process
def test_a_damaged_workbook_is_read_or_refused(book):
    rng = random.Random(4)
    book.active.merge_cells("C2:C3")
    parts, refused = parts_of(book), 0
    for _ in range(20):
        name = rng.choice([SHEET, rng.choice(sorted(parts))])
        content = bytearray(parts[name])
        content[rng.randrange(len(content))] = rng.choice(b'09AZ"<- ')
        file = zipped(parts | {name: bytes(content)})
        try:
            assert read_roster(file[: rng.randrange(len(file))] if rng.random() < 0.1 else file)
        except BadRoster:
            refused += 1
    assert 0 < refused < 20
