from dataclasses import replace

import pytest
from django.urls import reverse

from games.live.consumer import RECONNECT
from games.live.refusals import Forbidden, Refused
from games.players.accounts.guests import claim_guest
from games.tables.models import Table
from games.tables.seats import hosting, seating
from games.tables.storage.log import rebuild
from games.tables.terms import DUPLICATE
from tests.games.replays.games import end
from tests.games.tables.api.callers import Caller
from tests.games.tables.builders import client_for, guests, latest, member, table_of
from tests.games.tables.pages import press, table_page, told, words_in

pytestmark = pytest.mark.django_db


def names_at(table):
    return latest(table).names


def ask(player, table, do, **fields):
    """The People dialog, after pressing one of its buttons."""
    response = press(client_for(player), table, "seats", do=do, **fields)
    assert response.status_code == 200
    return response.context["refusal"]


def status_of_page(player, table):
    return client_for(player).get(reverse("table", args=[table.id])).status_code


def test_the_host_swaps_people_bots_and_open_seats():
    ann, bob = guests(2)
    table = table_of(ann, bob, "easy")
    for seat, other, names in [
        (0, 1, ("Bob", "Ann", "Pipit", "")),
        (2, 1, ("Bob", "Pipit", "Ann", "")),
        (3, 0, ("", "Pipit", "Ann", "Bob")),
        (2, 2, ("", "Pipit", "Ann", "Bob")),
    ]:
        assert ask(ann, table, "swap", seat=seat, other=other) == ""
        assert names_at(table) == names
    assert (latest(table).host_id, latest(table).status) == (ann.pk, "waiting")
    assert rebuild(Table.objects.get()) == replace(latest(table), due_at=None)


def test_someone_who_is_removed_is_told_and_cannot_sit_down_again():
    ann, mia = *guests(1), member()
    table = table_of(ann, mia, "easy")
    assert ask(ann, table, "remove", seat=1, other=mia.pk) == ask(ann, table, "remove", seat=2) == ""
    assert mia.notices.get().text == "Ann has removed you from their table."
    assert told(press(client_for(mia), table, "sit", 3)) == "The host has removed you from this table."
    assert Caller(mia).join(table).status_code == 403
    assert names_at(table) == ("Ann", "", "", "")


def test_a_removed_guest_cannot_come_back_by_registering():
    (ann, bob), mia = guests(2), member()
    table = table_of(ann, bob)
    hosting.remove(table.id, ann, 1, bob.pk)
    claim_guest(bob, mia)
    with pytest.raises(Forbidden, match="removed you"):
        seating.sit(table.id, mia, 1)


def test_someone_removed_from_a_rematch_cannot_come_back_by_asking_for_it_again():
    ann, bob, *_ = players = guests()
    old = end(table_of(*players))
    new = seating.rematch(old.id, ann)
    seating.rematch(old.id, bob)
    hosting.remove(new.id, ann, 1, bob.pk)
    with pytest.raises(Forbidden, match="removed you"):
        seating.rematch(old.id, bob)


def test_a_removed_persons_page_is_closed_and_then_sent_nothing(sockets):
    """daphne raises on a message to a socket that is closing."""
    ann, bob = guests(2)
    table = table_of(ann, bob)
    page = sockets.at(table, bob)
    hosting.remove(table.id, ann, 1, bob.pk)
    assert page.close_code() == RECONNECT
    assert page.run(page.communicator.receive_nothing(0.05))


def test_only_the_host_has_the_hosts_controls():
    ann, bob, eli = guests(3)
    waiting, playing = table_of(ann, bob), table_of(ann, bob, "easy", "easy")
    for table, do, fields in [
        (waiting, "swap", {"seat": 0, "other": 1}),
        (waiting, "remove", {"seat": 0, "other": ann.pk}),
        (playing, "bar-spectators", {}),
        (playing, "offer", {"seat": 2}),
    ]:
        assert ask(bob, table, do, **fields) == "Only the host can do that."
        for outsider in eli, None:
            assert press(client_for(outsider), table, "seats", do=do, **fields).status_code == 403
        assert latest(table) == table

    def dialog(player):
        return words_in(client_for(player).get(reverse("table-seats", args=[waiting.id])).text)

    for control in "Remove", "Swap", "Turn spectators off":
        assert (control in dialog(ann), control in dialog(bob)) == (True, False)


def test_a_request_that_makes_no_sense_is_refused_with_its_reason():
    ann, bob, cat = guests(3)
    table = table_of(ann, bob)
    for do, fields, reason in [
        ("", {}, "not something that can be done"),
        ("dance\0", {}, "not something that can be done"),
        ("swap", {"seat": 0}, "not something that can be done"),
        ("swap", {"seat": -1, "other": 0}, "not something that can be done"),
        ("mute", {"seat": "one"}, "not something that can be done"),
        ("swap", {"seat": 0, "other": 4}, "no such seat"),
        ("remove", {"seat": 10**30}, "no such seat"),
        ("remove", {"seat": 0, "other": ann.pk}, "cannot remove yourself"),
        ("remove", {"seat": 1, "other": cat.pk}, "changed hands"),
        ("remove", {"seat": 1, "other": 10**30}, "changed hands"),
        ("remove", {"seat": 1}, "changed hands"),
        ("remove", {"seat": 2}, "changed hands"),
    ]:
        assert reason in ask(ann, table, do, **fields)
    assert latest(table) == table


def test_the_seats_are_settled_once_the_game_has_started():
    ann, bob, *_ = players = guests()
    table = table_of(*players)
    assert ask(ann, table, "swap", seat=0, other=1) == "The game has already started."
    assert ask(ann, table, "remove", seat=1, other=bob.pk) == "The game has already started."


def test_turning_spectators_off_ends_their_pages_and_refuses_them_everywhere(sockets):
    ann, bob, mia = *guests(2), member()
    table = table_of(ann, bob, "easy", "easy")
    seated, *spectators = (sockets.at(table, player) for player in (bob, mia, None))

    ask(ann, table, "bar-spectators")
    assert [page.close_code() for page in spectators] == [RECONNECT] * 2
    for player in mia, None:
        assert status_of_page(player, table) == 403
        assert sockets.open(f"/ws/tables/{table.id}", client_for(player)) is None
    for route in "", "/wait?timeout=0":
        assert Caller(mia).get(f"tables/{table.id}{route}").status_code == 403
    seated.click("look")
    seated.wait_for(lambda: "held-" in seated.parts["hand"])

    ask(ann, table, "allow-spectators")
    assert status_of_page(mia, table) == 200


def test_a_table_without_spectators_can_be_seen_while_it_has_a_seat_to_take(sockets):
    ann, bob, eli = guests(3)
    table = table_of(ann, None, "easy", "easy", columns={"spectators": False})
    assert reverse("table-sit", args=[table.id, 1]) in table_page(client_for(), table)
    too_slow = sockets.at(table, eli)
    seating.sit(table.id, bob, 1)
    assert too_slow.close_code() == RECONNECT

    hosting.offer_seat(table.id, ann, 2, True)
    assert status_of_page(None, table) == 200
    seating.sit(table.id, eli, 2)
    assert (status_of_page(eli, table), status_of_page(None, table)) == (200, 403)


def test_a_duplicate_table_has_no_spectators_even_when_it_is_over():
    ann, *_ = players = guests()
    table = table_of(*players, terms=DUPLICATE)
    with pytest.raises(Refused, match="no spectators"):
        hosting.set_spectators(table.id, ann, True)
    assert status_of_page(None, end(table)) == 403
