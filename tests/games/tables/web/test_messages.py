import pytest
from django.db import OperationalError

from games.engine.actions import Bid
from tests.games.tables.builders import act, client_for, guests, latest, plain_action, play_to_the_lead, table_of
from tests.games.tables.pages import press, told

pytestmark = pytest.mark.django_db

MOVED_ON = "The table has moved on since then, so that was not played."
NOT_AN_OBJECT = "must be a JSON object"

BAD_MESSAGES = [
    ("", "That message was empty."),
    (" \n", "That message was empty."),
    (b"", "must be text, not binary"),
    (b'{"action": "bid 3", "turn": 0}', "must be text, not binary"),
    ({"action": "bid 3", "turn": 0, "padding": "x" * 60_000}, "too long: the limit is 4096 characters"),
    ("bid 3", NOT_AN_OBJECT),
    ('{"action": "bid 3", "turn": 0', NOT_AN_OBJECT),
    ("[" * 4000, NOT_AN_OBJECT),
    (["bid 3", 0], NOT_AN_OBJECT),
    (None, NOT_AN_OBJECT),
    ({}, 'needs an "action"'),
    *(({"action": action, "turn": 0}, 'needs an "action"') for action in (3, None, ["bid 3"], {"bid": 3})),
    ({"action": "bid 3"}, 'needs the "turn"'),
    *(({"action": "bid 3", "turn": turn}, 'needs the "turn"') for turn in (False, 0.0, [0], "", "now", "²", "9" * 99)),
    *(({"action": "bid 3", "turn": turn}, MOVED_ON) for turn in (-1, 1, 10**99)),
    *(({"action": action, "turn": 0}, "is not an action") for action in ("", "dance", "\0", "\ud800", "x" * 4000)),
    ({"action": "<img src=x>", "turn": 0}, "'<img src=x>' is not an action"),
    ({"action": "bid -1", "turn": 0}, "'-1' is not a bid"),
    ({"action": "play 1X", "turn": 0}, "'1x' is not a card"),
    ({"action": "bid 14", "turn": 0}, "a hand has 13 books"),
    ({"action": "play AS", "turn": 0}, "You must bid now."),
    ({"action": "look", "turn": 0}, "already face up"),
]


def test_each_bad_message_gets_its_reason_changes_nothing_and_the_table_plays_on(sockets):
    ann, bob, *_ = players = guests()
    table = act(table_of(*players), "look")
    anns, bobs = sockets.at(table, ann), sockets.at(table, bob)

    for message, reason in BAD_MESSAGES:
        anns.send(message)
        notice = anns.notice()
        assert reason in notice, message
        assert len(notice) < 150
        assert latest(table) == table

    anns.click("bid 3")
    bobs.wait_for(lambda: "Your turn to bid" in bobs.html)
    assert "notice" not in bobs.parts


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ({}, 'needs an "action"'),
        ({"action": "bid 3"}, 'needs the "turn"'),
        ({"action": "x" * 100_000, "turn": 0}, "is not an action"),
        ({"action": "bid 14", "turn": 0}, "a hand has 13 books"),
    ],
)
def test_a_bad_post_gets_its_reason_and_changes_nothing(data, reason):
    ann, *_ = players = guests()
    table = act(table_of(*players), "look")
    assert reason in told(press(client_for(ann), table, "move", **data))
    assert latest(table) == table


def test_a_side_cannot_bid_more_than_thirteen():
    players = guests()
    table = act(table_of(*players), "look, bid 9, look, bid 1, look")
    response = press(client_for(players[2]), table, "move", action="bid 5", turn=table.turn)
    assert told(response) == "You cannot take the side's contract to 14: a hand has 13 books."


def test_a_card_that_is_not_held_or_does_not_follow_suit_is_refused():
    _, bob, *_ = players = guests()
    table = play_to_the_lead(table_of(*players))
    table = act(table, str(plain_action(table)))
    held = table.game.hand.held
    off_suit = next(card for card in held[1] if card[1] != table.game.hand.plays[0].card[1])

    for card, reason in ((held[2][0], "without holding it"), (off_suit, "must follow")):
        assert reason in told(press(client_for(bob), table, "move", action=f"play {card}", turn=table.turn))
    assert latest(table) == table


def test_a_double_click_counts_once(sockets):
    ann, *_ = players = guests()
    table = act(table_of(*players), "look")
    page = sockets.at(table, ann)
    page.click("bid 3")
    page.click("bid 3")
    assert page.notice() == MOVED_ON
    assert latest(table).version == table.version + 1


def test_a_second_tab_cannot_bid_again_and_shows_the_first_tabs_bid(sockets):
    ann, *_ = players = guests()
    table = act(table_of(*players), "look")
    first, second = sockets.at(table, ann), sockets.at(table, ann)
    first.click("bid 3")
    first.receive()
    second.click("bid 4")
    assert second.notice() == MOVED_ON
    assert latest(table).game.hand.bids == (Bid(3), None, None, None)
    assert second.catch_up().parts == first.parts


def test_a_click_from_an_earlier_turn_is_not_played_though_it_would_now_be_legal():
    ann, *_ = players = guests()
    table = play_to_the_lead(table_of(*players))
    assert told(press(client_for(ann), table, "move", action=str(plain_action(table)), turn=0)) == MOVED_ON
    assert latest(table) == table


def test_a_socket_outlives_a_database_failure(sockets, monkeypatch):
    def fail(*args):
        raise OperationalError

    ann, *_ = players = guests()
    page = sockets.at(table_of(*players), ann)
    with monkeypatch.context() as patch:
        patch.setattr("games.tables.storage.store._commit", fail)
        page.click("look")
        assert "cannot reach its database" in page.notice()
    page.click("look")
    assert "How many books" in page.receive()


def test_the_lobby_takes_no_messages(sockets):
    lobby = sockets.open("/ws/lobby")
    lobby.send({"action": "look"})
    assert lobby.notice() == "This page takes no messages."
