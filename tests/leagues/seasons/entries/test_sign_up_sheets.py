"""A director's own sheet goes through the preview and into a season."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string

from games.live.refusals import BadRequest
from leagues.rosters import read_roster
from leagues.seasons.entries.importing import import_roster
from leagues.seasons.entries.invitations import invitation_path
from leagues.seasons.pages.roster.step import roster_step
from spadesite.moved.roster_form import RosterForm
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.rosters.test_pairs import SHEETS
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import form_in, page, submit
from tests.leagues.seasons.entries.test_joining import preview, roster_url

pytestmark = pytest.mark.django_db


@pytest.fixture
def season():
    return a.season_of(0)


def send(season, data):
    return client_for(a.organiser_of(season)).post(roster_url(season), data).text


def change(season, shown, **changes):
    return send(season, form_in(shown) | {"again": ""} | changes)


def confirm(season, shown):
    send(season, form_in(shown))
    return [[member.name for member in entry.members.all()] for entry in season.entries.all()]


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name)
def test_every_sheet_enters_the_same_two_pairs(season, path):
    assert confirm(season, preview(season, path.read_bytes())) == [
        ["Renée Adams", "Dana Lee"],
        ["Björn Ek", "Kim Park"],
    ]
    assert season.entries.first().team == ("Bag Ladies" if b"Bag Ladies" in path.read_bytes() else "")


def test_a_player_with_no_address_of_their_own_is_invited_through_their_partner(
    season, mailoutbox, django_capture_on_commit_callbacks
):
    shown = preview(season, SHEETS[0].with_name("one-address-for-two.csv").read_bytes())
    assert "2 players have no e-mail address of their own" in words_in(shown)
    with django_capture_on_commit_callbacks(execute=True):
        confirm(season, shown)
    links = {member.name: invitation_path(member) for member in season.members.all()}
    assert len(mailoutbox) == 4
    assert {name: mail.to[0] for name, link in links.items() for mail in mailoutbox if link in mail.body} == {
        **dict.fromkeys(["Renée Adams", "Dana Lee"], "renee@example.org"),
        **dict.fromkeys(["Björn Ek", "Kim Park"], "bjorn@example.org"),
    }
    assert "This place is for Dana Lee" in page(None, links["Dana Lee"])
    submit(dana := a.person(), links["Dana Lee"])
    assert season.members.get(player=dana).name == "Dana Lee"


def test_a_lone_player_gets_an_open_place_or_the_next_lone_player(season):
    shown = send(season, {"text": "Al & Jo\nCy\nDi\nEd"})
    assert "3 players have no partner" in words_in(shown)
    assert confirm(season, change(season, shown, in_turn="True")) == [["Al", "Jo"], ["Cy", "Di"], ["Ed", "Open place"]]


def test_a_program_that_imports_rows_is_still_refused_a_lone_player(season):
    with pytest.raises(BadRequest, match="Row 1: Al has no partner"):
        import_roster(a.organiser_of(season), season, read_roster("Al"))


def test_the_released_form_still_gives_rows():
    form = RosterForm({}, {"file": SimpleUploadedFile("roster", b"Al,al@example.org")})
    assert form.is_valid()
    assert form.cleaned_data["file"] == [(1, "Al", "al@example.org", None)]


def test_the_preview_shows_the_columns_and_takes_others(season):
    shown = send(season, {"text": "Spring\nName\tSidekick <b>\tPartner\nAl\t<i>Jo\tAcme"})
    sent = form_in(shown)
    assert [sent[f"column_{at}"] for at in range(3)] == ["name", "", "partner"]
    assert "1 row was not taken for a player: 1 “Spring”" in words_in(shown)
    assert "<b>" not in shown
    assert "<i>Jo" not in shown
    assert confirm(season, change(season, shown, column_1="partner", column_2="team")) == [["Al", "<i>Jo"]]


def test_confirming_with_a_changed_column_shows_the_new_preview_and_enters_nobody(season):
    shown = send(season, {"text": "Name,Bringing\nAl Day,Jo Fox\nCy Ray,Di Wu"})
    assert " required" not in shown.partition('id="reading"')[2]
    shown = send(season, form_in(shown) | {"column_1": "partner"})
    assert ("Your changes gave different entries" in shown, season.entries.count()) == (True, 0)
    assert confirm(season, shown) == [["Al Day", "Jo Fox"], ["Cy Ray", "Di Wu"]]


def test_a_refused_sheet_keeps_its_text_and_can_be_given_columns(season):
    shown = send(season, {"text": (text := "Eins\tZwei\nAl\tJo")})
    assert "it is not clear" in shown
    assert form_in(shown)["text"] == text
    assert form_in(change(season, shown, first_row="0"))["text"] == text
    assert confirm(season, change(season, shown, column_0="name", column_1="partner", first_row=2)) == [["Al", "Jo"]]


def test_a_list_of_names_is_not_imported_twice_and_is_kept_when_refused(season):
    sent = form_in(send(season, {"text": "Al & Jo"}))
    send(season, sent)
    shown = send(season, sent | {"text": ""})
    assert "Row 1: Al already has a place" in shown
    assert (form_in(shown)["text"], season.entries.count()) == ("Al & Jo", 1)


def test_any_page_can_take_entries_with_one_paste_and_one_confirmation(rf):
    def step(data, path="/hall/", **options):
        roster = roster_step(request := rf.post(path, data), **options)
        return roster, render_to_string("seasons/parts/roster_step.html", {"roster": roster}, request)

    text = "\n".join(f"{n}. North {n} & South {n}" for n in range(1, 14))
    sent = form_in(step({"text": text})[1])
    entries = step(sent)[0].confirmed
    assert (len(entries), entries[12].team, [it.name for it in entries[12].people]) == (
        13,
        "",
        ["North 13", "South 13"],
    )
    assert not step(sent, "/another/")[0].confirmed
    assert len(step({"text": text}, entry_size=1)[0].preview) == 26
    assert "Row 1: Al has no partner" in step({"text": "Al"}, allow_alone=False)[1]
    assert "Paste a list, or choose a file" in step({"text": " "})[1]


def test_the_preview_warns_of_unused_names_and_notes_until_they_are_used(season):
    sheet = "Name,Bringing,Shirt,Status\nAl Day,Jo Fox,Large,Going\nCy Ray,Di Wu,Small,Refunded"
    shown = send(season, {"text": sheet})
    assert "Column B was not used, but it may hold names, such as “Jo Fox”" in words_in(shown)
    assert shown.count("may hold names") == 1
    assert "or with whom: row 3 “Refunded”" in words_in(shown)
    assert "may hold names" not in change(season, shown, column_1="partner")
