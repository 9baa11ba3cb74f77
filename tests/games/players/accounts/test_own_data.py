import json
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.sessions.models import Session
from django.http import JsonResponse
from django.urls import reverse
from django.utils import timezone

from games.players import tasks
from games.players.accounts import export
from games.players.accounts.blocks import block
from games.players.accounts.erasure import GUEST_LIFE
from games.players.models import Block, Player
from games.players.notices import notify
from games.tables.models import Table
from games.tables.storage.log import rebuild, record_of
from tests.games.replays.games import end
from tests.games.tables.builders import PASSWORD, client_for, guest, guests, latest, member, play_to_end, table_of

pytestmark = pytest.mark.django_db


def delete(browser, **fields):
    return browser.post(reverse("delete-account"), {"sure": "on", **fields})


def test_the_download_has_the_account_and_finished_games_but_no_secret():
    mia, others = member(), guests(3)
    play_to_end(table_of(mia, *others, fixed_hands=1))
    live = table_of(mia, *others)
    block(mia, others[0])
    text = client_for(mia).get(reverse("download-data")).getvalue().decode()
    data = json.loads(text)
    assert data["account"]["email"] == "mia@example.com"
    assert [entry["name"] for entry in data["blocks"]] == ["Ann"]
    assert [bool(game["record"]) for game in data["games"]] == [True, False]
    assert mia.password not in text
    assert Table.objects.get(pk=live.id).seed not in str(data["games"][1])


def test_the_streamed_file_is_the_whole_data_in_order(monkeypatch):
    mia = member()
    tables = [end(table_of(mia, "easy", "easy", "easy")).id for _ in range(3)]
    for text in ("One", 'Two\n"lines" ♠', "Three"):
        notify(mia, text)
    browser = client_for(mia)
    data = export.data_of(Player.objects.get(pk=mia.pk))
    assert [game["id"] for game in data["games"]] == tables

    monkeypatch.setattr(export, "_BATCH", 2)
    response = browser.get(reverse("download-data"))
    assert json.loads(response.getvalue()) == json.loads(JsonResponse(data).content)
    assert response["Content-Disposition"] == 'attachment; filename="spades-data.json"'


@pytest.mark.parametrize("page", ["download-data", "delete-account"])
def test_a_stranger_has_no_data(page):
    assert client_for().get(reverse(page)).url == reverse("account_login")


@pytest.mark.parametrize("password", ["", "wrong", "\0"])
def test_a_member_needs_their_password_to_delete(password):
    assert delete(client_for(member()), password=password).context["form"].errors["password"]
    assert Player.objects.get().is_active


def test_deleting_erases_what_is_personal_frees_the_name_and_ends_other_sessions():
    mia, gil = member(is_staff=True), guest()
    EmailAddress.objects.create(user=mia, email=mia.email)
    block(mia, gil)
    block(gil, mia)
    notify(mia, "Hello")
    phone = client_for(mia)
    delete(client_for(mia), password=PASSWORD)
    mia.refresh_from_db()
    assert (mia.name, mia.is_active, mia.is_staff, mia.has_usable_password()) == ("Deleted player", False, False, False)
    assert "mia" not in f"{mia.username} {mia.username_key} {mia.email}".lower()
    assert (EmailAddress.objects.count(), Block.objects.count(), mia.notices.count()) == (0, 0, 0)
    assert phone.get(reverse("download-data")).status_code == 302
    fields = {"username": "MIA", "email": "mia@example.com", "password1": PASSWORD, "password2": PASSWORD}
    client_for().post(reverse("account_signup"), fields)
    assert Player.objects.filter(username="MIA").exists()


def test_the_other_three_keep_their_games_when_a_guest_deletes():
    ann, bob, cat, dan = guests()
    finished = Table.objects.get(pk=play_to_end(table_of(ann, bob, cat, dan, fixed_hands=1)).id)
    record, live = record_of(finished), table_of(ann, bob, cat, dan)
    delete(client_for(ann))
    record["players"][0]["name"] = "Deleted player"
    assert record_of(finished) == record
    assert [seat.person.name for seat in rebuild(finished).seats] == ["Deleted player", "Bob", "Cat", "Dan"]
    assert "Deleted player" in client_for(bob).get(finished.get_absolute_url()).text
    assert (latest(live).status, latest(live).seats[0].bot) == ("playing", "medium")


def test_only_guests_who_have_stayed_away_are_cleaned_up():
    gone, back, mia = guest("Gone"), guest("Back"), member()
    Player.objects.update(last_seen=timezone.now() - GUEST_LIFE - timedelta(days=1))
    client_for(back).get("/")
    Session.objects.create(session_key="old", expire_date=timezone.now() - timedelta(days=1))
    tasks.clean_up()
    tasks.clean_up()
    assert list(Player.objects.exclude(deleted_at=None).values_list("pk", "guest_name")) == [(gone.pk, "")]
    assert set(Player.objects.filter(is_active=True)) == {back, mia}
    assert Session.objects.exclude(pk="old").count() == Session.objects.count() == 1


def test_being_seen_is_not_written_on_every_request():
    gil = guest()
    client_for(gil).get("/")
    assert Player.objects.get().last_seen == gil.last_seen
