"""The roster preview names the file's encoding, and reads the file again in another."""

import random
from urllib.parse import urlencode

import pytest
from django.utils.html import escape
from django.utils.translation import gettext

from games.engine.records.text import ENCODINGS
from leagues.rosters import LARGEST_FILE, wording
from leagues.seasons.pages.roster.encodings import ENCODING_NAMES
from tests.games.tables.builders import client_for
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import form_in
from tests.leagues.seasons.entries.test_joining import CLEAN, ROSTERS, preview, roster_url

pytestmark = pytest.mark.django_db
SPANISH = "name,email\nJosé Peña,jose@example.org\nMaría García,maria@example.org\n".encode("cp1252")


@pytest.fixture
def season():
    return a.season_of(0)


def read_again(season, shown, encoding, **changes):
    url = roster_url(season)
    sent = urlencode(form_in(shown) | {"again": "", "encoding": encoding} | changes)
    return client_for(a.organiser_of(season)).post(url, sent, "application/x-www-form-urlencoded").text


def test_every_encoding_that_can_be_detected_has_a_name():
    assert set(ENCODING_NAMES) == set(ENCODINGS)


def test_what_is_imported_is_the_last_reading(season):
    shown = preview(season, SPANISH)
    assert "read as Western European (Windows-1252)" in shown
    shown = read_again(season, shown, "cp1250")
    assert "read as Central European (Windows-1250)" in shown
    assert "José Peńa" in shown
    shown = read_again(season, shown, "cp1252")
    client_for(a.organiser_of(season)).post(roster_url(season), form_in(shown))
    assert {member.roster_name for member in season.members.all()} == {"José Peña", "María García"}


def test_confirming_with_another_encoding_shows_it_first_and_keeps_a_chosen_column(season):
    sent = form_in(preview(season, SPANISH)) | {"encoding": "cp1250", "column_1": ""}
    shown = client_for(a.organiser_of(season)).post(roster_url(season), sent).text
    assert ("José Peńa" in shown, form_in(shown)["column_1"], season.entries.count()) == (True, "", 0)


def test_a_refused_reading_can_be_put_right(season):
    shown = read_again(season, preview(season, SPANISH), "utf-8")
    assert "Line 2 is not utf-8 text" in shown
    assert "José Peña" in read_again(season, shown, "cp1252")


def test_a_file_taken_for_no_text_can_be_read_all_the_same(season):
    shown = preview(season, SPANISH + bytes(100))
    assert "not text" in shown
    assert "José Peña" in read_again(season, shown, "cp1252")


def test_a_file_at_the_size_limit_can_be_read_again(season):
    letters = bytes(random.Random(1).choices(range(0xC0, 0x100), k=LARGEST_FILE))
    notes = b"".join(b"# " + letters[at : at + 1000] + b"\n" for at in range(0, LARGEST_FILE, 1000))
    assert "José Peña" in read_again(season, preview(season, (SPANISH + notes)[:LARGEST_FILE]), "cp1252")


def test_neither_a_workbook_nor_noise_too_large_to_send_back_is_offered_an_encoding(season):
    workbook = preview(season, (ROSTERS / "offset-table.xlsx").read_bytes())
    assert "encoding" not in form_in(workbook)
    assert "encoding" not in form_in(preview(season, random.Random(1).randbytes(LARGEST_FILE)))


@pytest.mark.parametrize(
    ("encoding", "changes"), [("rot13", {}), ("utf-8", {"content": "é"}), ("utf-8", {"content": "eJw"})]
)
def test_a_form_that_was_tampered_with_asks_for_the_file_again(season, encoding, changes):
    assert "Choose the file again" in read_again(season, preview(season, CLEAN), encoding, **changes)


def test_the_site_translates_the_readers_messages(season, monkeypatch):
    assert wording.translate is gettext
    monkeypatch.setattr(wording, "translate", lambda message: f"<{message}>")
    assert escape("<This is a PDF.") in preview(season, b"%PDF-1.7")
