import re

import pytest
from django.contrib.auth import get_user

from games.live.consumer import RECONNECT
from games.players.models import Player
from games.tables.models import Table
from games.tables.storage.log import rebuild
from tests.games.tables.builders import PASSWORD, act, client_for, guest, latest, member, play_to_end, table_of
from tests.games.tables.pages import cards_in, press, table_page, words_in

pytestmark = pytest.mark.django_db

BOTS = ("easy",) * 3


def register(client, name="Mia"):
    fields = {"username": name, "email": "new@example.com", "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", fields)


def log_in(client, name="Mia", password=PASSWORD):
    client.post("/accounts/login/", {"login": name, "password": password})
    return get_user(client)


def become_a_member_again(client):
    member("Mia")
    log_in(client)


@pytest.mark.parametrize("join", [register, become_a_member_again], ids=["registering", "logging in"])
def test_a_guest_keeps_their_games_and_settings_on_becoming_a_member(join):
    gil = guest()
    finished, waiting = play_to_end(table_of(gil, *BOTS, fixed_hands=1)), table_of(gil)
    playing, client = table_of(gil, *BOTS), client_for(gil)
    press(client, playing, "always-look")

    join(client)

    mia, elsewhere = get_user(client), client_for()
    assert (mia.name, mia.always_look) == ("Mia", True)
    log_in(elsewhere)
    home = elsewhere.get("/").text
    for table in (finished, waiting, playing):
        assert table.id in home
        assert (latest(table).seat_of(mia.pk), latest(table).host_id) == (0, mia.pk)
        assert rebuild(Table.objects.get(pk=table.id)) == latest(table)
    press(elsewhere, playing, "move", action="bid 3", turn=0)
    assert latest(playing).turn == 1


def test_logging_in_does_not_give_one_person_two_seats_at_a_table():
    mia, gil = member("Mia"), guest()
    table = table_of(gil, mia, "easy", "easy")
    assert log_in(client_for(gil)) == mia
    assert latest(table).seats == table.seats


def test_a_guests_open_page_reconnects_as_the_member(sockets):
    gil = guest()
    table, client = act(table_of(gil, *BOTS), "look"), client_for(gil)
    page = sockets.at(table, gil, client)
    register(client)
    assert page.close_code() == RECONNECT
    assert cards_in(sockets.at(table, client=client).html) == set(table.game.hand.held[0])


def test_logging_out_closes_open_pages_and_the_old_cookie_shows_no_cards(sockets):
    mia = member()
    table, client, copied = act(table_of(mia, *BOTS), "look"), client_for(mia), client_for()
    copied.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    page = sockets.at(table, mia, copied)
    assert cards_in(page.html)

    client.post("/accounts/logout/")

    assert page.close_code() == RECONNECT
    assert not cards_in(sockets.at(table, client=copied).html)
    assert not cards_in(table_page(client, table))


@pytest.mark.parametrize(("taken", "wanted"), [("Mia", "mIA"), ("Émile", "éMILE"), ("Mia", "Ｍｉａ")])
def test_a_username_is_taken_in_every_case(client, taken, wanted):
    member(taken)
    assert "That name is taken." in words_in(register(client, wanted).text)
    assert Player.objects.count() == 1


@pytest.mark.parametrize("name", ["two words", "guest:abc", "<b>", "mia@example.com", "x" * 25])
def test_a_username_is_a_short_plain_word(client, name):
    assert "A username has up to 24 letters" in words_in(register(client, name).text)
    assert not Player.objects.exists()


@pytest.mark.parametrize(("name", "typed"), [("Mia", "mIA"), ("Mia", "MIA@example.com"), ("Émile", "éMILE")])
def test_a_member_logs_in_by_name_or_address_in_any_case(client, name, typed):
    player = member(name)
    assert log_in(client, typed) == player


def test_neither_a_wrong_password_nor_a_guests_name_logs_in(client):
    member("Mia")
    gil = guest()
    for name, password in (("Mia", "eight of clubs"), (gil.name, PASSWORD), (gil.username, gil.password)):
        assert log_in(client, name, password).is_anonymous


def test_a_password_is_reset_by_a_link_in_an_email_that_works_once(client, mailoutbox):
    mia = member("Mia")
    client.post("/accounts/password/reset/", {"email": mia.email})
    [mail] = mailoutbox
    assert mail.to == [mia.email]
    link = re.search(r"http://testserver(\S+/reset/key/\S+)", mail.body)[1]

    client.post(client.get(link).url, {"password1": "nine of hearts", "password2": "nine of hearts"})

    assert log_in(client_for()).is_anonymous
    assert log_in(client_for(), password="nine of hearts") == mia
    assert client_for().get(link, follow=True).context["token_fail"]
