import pytest
from django.utils.html import escape

from games.players.models import Player
from games.tables.seats import seating
from tests.games.tables.builders import client_for, guest, guests, latest, member, play_until, table_of
from tests.games.tables.pages import press, table_page, told, words_in

pytestmark = pytest.mark.django_db

HOSTILE = "\"'><img src=x>%(name)s"


def test_a_visitor_who_only_reads_is_not_made_a_guest(client):
    table = table_of(host := guest())
    for url in ("/", "/how-to-play/", "/settings/", "/tables/new/", f"/tables/{table.id}/"):
        assert client.get(url).status_code == 200
    assert list(Player.objects.all()) == [host]


def test_a_guest_is_the_same_person_from_one_game_to_the_next(client):
    for _ in range(2):
        client.post("/play/")
    assert Player.objects.get().seats.count() == 2


def test_a_guest_is_not_logged_in():
    assert client_for(guest()).get("/accounts/password/change/").url.startswith("/accounts/login/")


def test_a_hostile_name_stays_text_on_every_page_and_in_every_push(sockets):
    hostile, bob = guest(HOSTILE), guest("Bob")
    table = table_of(hostile, bob, listed=True)
    page, own = sockets.at(table, bob), client_for(hostile)
    shown = [page.html, sockets.open("/ws/lobby").html, table_page(client_for(), table), client_for().get("/").text]

    seating.start_with_bots(table.id, hostile, "easy")
    shown.append(page.receive())
    press(own, table, "move", action="bid blind-nil", turn=0)
    play_until(table, lambda state: state.game.sheet)
    shown += [page.catch_up().parts["sheet"], "".join(page.received), table_page(own, table)]
    shown += [own.get(url).text for url in ("/", "/settings/", "/tables/new/")]

    for html in shown:
        assert escape(HOSTILE) in html
        assert "<img src=x" not in html


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 25, "at most 24 characters"),
        ("\u200b", "invisible characters"),
        ("\u3164", "invisible characters"),
        ("Eve\u202e", "invisible characters"),
        ("Eve\0", "Null characters are not allowed"),
        ("Mia", "A member has that name"),
        (" mIA ", "A member has that name"),
        ("Ｍｉａ", "A member has that name"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason_wherever_it_is_typed(client, name, reason):
    table = table_of(member("Mia"))
    assert reason in words_in(press(client, table, "sit", 1, name=name).text)
    assert latest(table) == table
    assert not Player.objects.filter(is_guest=True).exists()

    gil = guest("Gil")
    assert reason in words_in(client_for(gil).post("/settings/", {"guest_name": name}).text)
    assert Player.objects.get(pk=gil.pk).name == "Gil"


def test_a_visitor_must_give_a_name_to_sit_down(client):
    table = table_of(guest())
    assert "Choose a name" in words_in(press(client, table, "sit", 1, name=" \t ").text)
    assert latest(table) == table


@pytest.mark.parametrize(("typed", "kept"), [("  Mary   Ann ", "Mary Ann"), ("李明", "李明"), ("x" * 24, "x" * 24)])
def test_a_guest_can_change_their_name(typed, kept):
    table = table_of(gil := guest())
    client_for(gil).post("/settings/", {"guest_name": typed})
    assert latest(table).seats[0].person.name == kept


def test_taking_another_guests_name_does_not_take_their_seat(client):
    [ann] = guests(1)
    table = table_of(ann)
    press(client, table, "sit", 1, name="Ann")
    assert [person.id == ann.pk for person in latest(table).people_present] == [True, False]


def test_a_guest_who_has_been_deactivated_has_no_seat():
    table = table_of(gil := guest(), "easy", "easy", "easy")
    client = client_for(gil)
    Player.objects.update(is_active=False)
    assert told(press(client, table, "move", action="look")) == "You have no seat at this table."
