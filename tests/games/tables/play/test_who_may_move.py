import pytest

from games.engine.actions import Bid
from games.tables.seats import leaving
from tests.games.tables.builders import act, client_for, guest, guests, latest, member, table_of
from tests.games.tables.pages import press, told

pytestmark = pytest.mark.django_db

NO_SEAT = "You have no seat at this table."


@pytest.fixture
def players():
    return guests()


@pytest.fixture
def table(players):
    """Ann has looked, and is to bid."""
    return act(table_of(*players), "look")


@pytest.fixture
def others(players):
    """Everyone but Ann, with what they are told when they bid for her."""
    elsewhere = guest("Eve")
    table_of(elsewhere, "easy", "easy", "easy")
    outsiders = [None, guest(), elsewhere, member(is_staff=True, is_superuser=True)]
    return [(who, NO_SEAT) for who in outsiders] + [(who, "It is not your turn.") for who in players[1:]]


def test_only_the_player_to_act_can_move_by_socket(sockets, table, players, others):
    move = {"action": "bid 3", "turn": table.turn, "seat": 0, "player": players[0].pk}
    for player, reason in others:
        page = sockets.at(table, player)
        page.send(move)
        assert page.notice() == reason
    assert latest(table) == table

    page = sockets.at(table, players[0])
    page.send(move)
    page.receive()
    assert latest(table).game.hand.bids[0] == Bid(3)


def test_only_the_player_to_act_can_move_by_post(table, players, others):
    move = {"action": "bid 3", "turn": table.turn, "seat": 0, "player": players[0].pk}
    for player, reason in others:
        assert told(press(client_for(player), table, "move", **move)) == reason
    assert latest(table) == table

    press(client_for(players[0]), table, "move", **move)
    assert latest(table).game.hand.bids[0] == Bid(3)


def test_a_look_turns_up_only_the_senders_cards(table, players):
    assert told(press(client_for(guest()), table, "move", action="look", seat=1)) == NO_SEAT
    press(client_for(players[2]), table, "move", action="look", seat=1)
    assert latest(table).game.hand.face_down == {1, 3}


def test_a_move_posted_from_another_site_is_refused(table, players):
    client = client_for(players[0], enforce_csrf_checks=True)
    assert press(client, table, "move", action="bid 3", turn=table.turn).status_code == 403
    client.get(f"/tables/{table.id}/move/", {"action": "bid 3", "turn": table.turn})
    assert latest(table) == table


def test_someone_who_has_left_must_take_the_seat_back_before_moving(table, players):
    leaving.leave(table.id, players[0])
    response = press(client_for(players[0]), table, "move", action="bid 3", turn=table.turn)
    assert told(response) == "A bot is holding your seat. Take it back first."


def test_nobody_moves_before_the_start(players):
    response = press(client_for(players[0]), table_of(players[0]), "move", action="bid 3", turn=0)
    assert told(response) == "The game has not started."


@pytest.mark.parametrize("button", ["leave", "take-back", "rematch"])
def test_an_outsider_cannot_use_the_players_buttons(table, button):
    for outsider in (None, guest()):
        assert told(press(client_for(outsider), table, button)) == NO_SEAT
    assert latest(table) == table
