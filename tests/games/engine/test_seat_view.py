import json

from games.engine.presets import PRESETS
from games.engine.view import seat_view
from tests.games.engine.positions import after, dealt, looked, new_game, position
from tests.games.engine.random_play import random_game
from tests.games.engine.unseen import rearrange_unseen


def test_a_view_as_json_has_the_published_shape():
    game = after(looked("KH", "3H", "AS 9H", totals=(337, 0), bags=(7, 0)), "bid 5, bid nil, bid 2")
    assert seat_view(game, 2).as_json()["bids"] == ["5", "nil", "2", None]

    view = json.loads(json.dumps(seat_view(after(game, "bid 4, play KH, play 3H"), 2).as_json()))
    expected = {
        "seat": 2, "to_act": 2, "dealer": 3, "bids": ["5", "nil", "2", "4"], "plays": ["0 KH", "1 3H"],
        "tricks": [0, 0, 0, 0], "totals": [337, 0], "bags": [7, 0], "winner": None,
    }  # fmt: skip
    assert {key: view[key] for key in expected} == expected
    assert (view["rules"]["players"], view["hand"][0], view["legal"][-1]) == (4, "AS", "play 2H")


def test_one_seats_legal_cards_are_not_sent_to_all():
    game = position(led="KH", hand="9H 4C", others=["AH 2C", "QH 3C"])
    sent = {seat: seat_view(game, seat).as_json() for seat in (0, 1, 2, 3, None)}
    assert sent[1]["legal"] == ["play 9H"]
    assert [seat for seat, view in sent.items() if view["legal"] or "9H" in json.dumps(view)] == [1]


def test_a_hand_is_hidden_from_its_own_seat_until_the_look():
    assert seat_view(dealt(), 2).hand is None
    assert len(seat_view(after(dealt(), "2 look"), 2).hand) == 13


def test_a_spectator_has_no_seat_and_no_hand():
    view = seat_view(looked(), None).as_json()
    assert (view["seat"], view["hand"], view["legal"]) == (None, None, [])


def test_opponents_do_not_see_passed_cards():
    game = after(looked(nil_pass=1), "bid nil, bid 3, bid 3, bid 3, pass AC, pass 2H")
    views = [seat_view(game, seat) for seat in (0, 1, 2, None)]
    assert [(view.passed, view.received) for view in views] == [
        (("AC",), ("2H",)),
        ((), ()),
        (("2H",), ("AC",)),
        ((), ()),
    ]


def test_there_is_a_view_before_the_first_deal():
    view = seat_view(new_game(), 0).as_json()
    assert (view["phase"], view["hand"], view["to_act"], view["bids"]) == (None, None, None, [None] * 4)


def test_rearranging_the_unseen_cards_really_moves_them():
    game = random_game(PRESETS["mirror"], seed=1, steps=12)
    moved = rearrange_unseen(game, 0)
    assert [moved.hand.held[seat] != game.hand.held[seat] for seat in range(4)] == [False, True, True, True]
