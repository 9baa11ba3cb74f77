"""Getting into a season: signing up, invitations and rosters."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.players.accounts.erasure import erase
from games.players.signals import data_requested
from leagues.seasons.entries.invitations import invitation_path
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import (
    attempt,
    errors_in,
    everything,
    form_in,
    fresh,
    notices,
    page,
    press,
    step_url,
    submit,
    take,
    words,
)

pytestmark = pytest.mark.django_db
ROSTERS = Path(__file__).parents[2] / "rosters/samples"
CLEAN = (ROSTERS / "clean.csv").read_bytes()


def test_a_player_signs_up_and_only_the_partner_they_named_can_accept():
    season, ann, bob = a.season_of(0), a.person("Ann"), a.person("Bob")
    assert step_url("sign-up", season) in page(ann, season.get_absolute_url())
    take(ann, "sign-up", season, partner="@bob", team="Bag Ladies")
    link = bob.notices.get().url
    assert submit(a.person(), link).status_code == 403
    submit(bob, link)
    assert [member.player for member in season.entries.get(status="active").members.all()] == [ann, bob]
    assert client_for(a.person()).get(link).status_code == 409


def test_a_player_with_no_partner_gets_a_link_that_nobody_else_is_shown():
    season, ann, bob = a.season_of(0), a.person("Ann"), a.person("Bob")
    entries = take(ann, "sign-up", season).url
    link = invitation_path(season.members.get(player=None))
    assert link in page(ann, entries)
    assert link not in page(bob, entries)
    assert season.invite_token not in page(ann, entries)
    assert submit(ann, link).status_code == 409
    submit(bob, link)
    assert season.entries.get().name == "Ann & Bob"


def test_a_sign_up_that_cannot_stand_says_why_and_leaves_nothing():
    season, ann = a.season_of(0), a.person("Ann")
    taken = a.enter(season, team="Aces").members.first().player
    before = everything()
    for player, typed, error in [
        (ann, {"partner": "ann"}, "someone else"),
        (ann, {"partner": "Nobody"}, "no member called"),
        (ann, {"partner": taken.username}, "already has a place"),
        (ann, {"team": "ACES"}, "already a team"),
        (taken, {}, "already has a place"),
    ]:
        assert error in errors_in(attempt(player, "sign-up", season, **typed))
    assert everything() == before


def test_an_organiser_cannot_pair_someone_with_themselves():
    season, ann = a.season_of(0), a.person("Ann")
    response = attempt(a.organiser_of(season), "add-entry", season, first="Ann", second="@ann")
    assert "someone else" in errors_in(response)
    assert not ann.notices.exists()


def test_an_application_waits_for_approval_and_then_for_a_place():
    season, ann = a.season_of(2, admission="approval", cap=2), a.person()
    organiser = a.organiser_of(season)
    take(ann, "sign-up", season)
    entry = season.entries.get(status="applied")
    assert notices(organiser, "asks to join")
    press(organiser, "approve", entry)
    assert "on the waiting list" in words(ann, season)
    take(organiser, "remove", season.entries.first(), reason="Moved away")
    assert fresh(entry).status == "active"


def test_the_invite_link_leads_into_a_private_league_and_leaving_leads_out():
    season, ann = a.season_of(0, league=a.league_of(is_public=False), admission="invite"), a.person()
    link = reverse("league-join", args=[season.invite_token])
    assert link in page(a.organiser_of(season), reverse("season-entries", args=[season.pk]))
    assert "Register" in page(None, link)
    page(ann, submit(ann, link).url)
    page(ann, take(ann, "withdraw", season.entries.get(), reason="Too busy").url)
    page(ann, take(ann, "leave", season.league).url)
    assert client_for(ann).get(season.get_absolute_url()).status_code == 404


def test_a_season_by_invitation_refuses_a_sign_up_without_the_link():
    season = a.season_of(0, admission="invite")
    assert attempt(a.person(), "sign-up", season, by_link="on").status_code == 403


def test_replacing_a_player_kills_the_old_invitation_and_leaves_them_their_games():
    season, newcomer = a.running(4), a.person()
    fixture = a.rule(a.unplayed(season)[0])
    member = fixture.places.first().member
    take(a.organiser_of(season), "replace", member, newcomer=newcomer.username, reason="Moved away")
    assert client_for(newcomer).post(invitation_path(member)).status_code == 404
    submit(newcomer, newcomer.notices.get().url)
    assert [place.player for place in fresh(member).places.order_by("fixture__round")] == [
        member.player,
        newcomer,
        newcomer,
    ]


def test_an_individual_can_take_their_data_and_is_withdrawn_when_their_account_goes():
    member = a.running(5, "rotation").members.first()
    parts = [part for _, part in data_requested.send(None, player=member.player) if "leagues" in part]
    assert parts[0]["leagues"][0]["league"] == "Tuesday League"
    erase(member.player)
    assert fresh(member.entry).is_withdrawn


def roster_url(season):
    return reverse("season-roster", args=[season.pk])


def preview(season, content):
    upload = {"file": SimpleUploadedFile("roster", content)}
    return client_for(a.organiser_of(season)).post(roster_url(season), upload).text


@pytest.mark.parametrize("file", ["clean.csv", "excel-semicolons.csv", "offset-table.xlsx"])
def test_a_roster_is_previewed_then_imported_and_its_players_invited(
    file, mailoutbox, django_capture_on_commit_callbacks
):
    season = a.season_of(0, league=a.league_of(is_public=False))
    shown = preview(season, (ROSTERS / file).read_bytes())
    assert "2 entries were read" in shown
    assert not season.entries.exists()
    with django_capture_on_commit_callbacks(execute=True):
        client_for(a.organiser_of(season)).post(roster_url(season), form_in(shown))
    assert [mail.to for mail in mailoutbox] == [[member.email] for member in season.members.all()]
    assert len(mailoutbox) == 4

    link, renee = invitation_path(season.members.first()), a.person()
    assert link in mailoutbox[0].body
    assert "Register" in page(None, link)
    assert "Bag Ladies" in page(renee, submit(renee, link).url)


@pytest.mark.parametrize("by_staff", [False, True])
def test_only_organisers_and_staff_import_a_roster(by_staff):
    season = a.season_of(1)
    sent, rival = form_in(preview(season, CLEAN)), a.organiser_of(a.league_of())
    before, url = everything(), roster_url(season)
    for client in map(client_for, (season.members.first().player, rival, a.person())):
        assert client.get(url).status_code == client.post(url, sent).status_code == 403
    assert everything() == before
    actor = a.person(is_staff=True) if by_staff else a.organiser_of(season)
    client_for(actor).post(url, sent)
    assert (season.entries.count(), season.league.log.get(text__contains="roster").actor) == (3, actor)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ((ROSTERS / "refused-duplicate.csv").read_bytes(), "Rows 3 and 5"),
        (CLEAN.replace(b"dana@", b"dana at "), "Row 3"),
        (CLEAN + b"Al,al@example.org,Bag Ladies\n", "Bag Ladies has 3 (row 2, 3, 6)"),
        (CLEAN.replace(b"kim@example.org", b"Ann@example.com"), "Row 5: ann@example.com already has a place"),
        (b"", "empty"),
    ],
    ids=["duplicate", "address", "long team", "entered", "empty"],
)
def test_a_faulty_roster_gets_a_message_that_names_the_row(content, error):
    season = a.season_of(0)
    a.enter(season, a.person("Ann"))
    shown = preview(season, content)
    assert error in words_in(shown)
    assert "rows" not in form_in(shown)


def test_a_roster_that_fails_part_way_imports_and_sends_nothing(monkeypatch, django_capture_on_commit_callbacks):
    season = a.season_of(0)
    sent, before = form_in(preview(season, CLEAN)), everything()
    monkeypatch.setattr("leagues.seasons.entries.entering.MOST_IN_A_DIVISION", 1)
    with django_capture_on_commit_callbacks() as mails:
        assert "room for 1 of these 2" in client_for(a.organiser_of(season)).post(roster_url(season), sent).text
    assert (everything(), mails) == (before, [])


def test_a_preview_is_imported_once_and_only_as_it_was_shown():
    season = a.season_of(0)
    sent, client = form_in(preview(season, CLEAN)), client_for(a.organiser_of(season))
    assert "no longer valid" in client.post(roster_url(season), {"rows": f"x{sent['rows']}"}).text
    client.post(roster_url(season), sent)
    assert "Row 2" in client.post(roster_url(season), sent).text
    assert season.entries.count() == 2
