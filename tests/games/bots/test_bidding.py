from dataclasses import replace

import pytest

from games.bots.blind import is_worth_a_search
from games.bots.position import Position
from games.bots.talk.contracts import chance_of_nil
from games.engine.actions import BLIND_NIL, LOOK, NIL, Bid
from games.engine.hand import Phase, with_item
from tests.games.bots.positions import calls, choice, met, partner, position

STRONG = "AS KS QS 7S 4S AH KH 3H AD 6D 2D 8C 3C"
MIDDLING = "KS 8S 4S AH 9H 3H KD 9D 6D 2D JC 8C 3C"
WEAK = "4S 2S 9H 5H 3H 2H 7D 4D 2D 8C 5C 3C 2C"
RISKY_NIL = "QS 8S 4S 9H 5H 3H KD 6D 2D JC 8C 5C 3C"
both_levels = pytest.mark.parametrize("level", ["easy", "medium"])


def would_bid_nil():
    return met(lambda view: choice(view) == "bid nil", Phase.BIDDING)


@both_levels
def test_a_bot_bids_what_its_hand_is_worth(level):
    assert calls(STRONG, level=level) in ("6", "7", "8")
    assert calls(MIDDLING, level=level) in ("2", "3")
    assert calls(WEAK, level=level) == "nil"


@both_levels
def test_a_bot_counts_promoted_deuces_as_top_trumps(level):
    assert int(calls(WEAK, level=level, deck="deuces-high")) >= 3


@both_levels
@pytest.mark.parametrize("bidding", ["free", "whiz", "suicide"])
def test_a_bot_does_not_bid_nil_with_the_ace_of_spades(level, bidding):
    assert calls(WEAK, level=level, bidding=bidding, blind_nil=0) == "nil"
    assert calls(WEAK.replace("4S", "AS"), level=level, bidding=bidding, blind_nil=0) != "nil"


def test_the_top_trump_spoils_any_nil_however_far_behind_medium_is():
    for view in would_bid_nil():
        deck, ours = view.rules.ranking, view.rules.side_of(view.seat)
        hand = (deck.sorted(view.rules.pack)[0], *view.hand[1:])
        totals = tuple(420 if side == ours else 460 for side in range(view.rules.sides))
        assert choice(replace(view, hand=hand, totals=totals)) != "bid nil"


@both_levels
def test_a_bot_does_not_bid_nil_after_its_partner(level):
    for view in would_bid_nil():
        assert choice(replace(view, bids=with_item(view.bids, partner(view), NIL)), level) != "bid nil"


def test_medium_bids_a_second_nil_when_nothing_else_saves_the_game():
    assert calls(WEAK, "- 5 nil 5", totals=(330, 300)) == "1"
    assert calls(WEAK, "- 5 nil 5", totals=(330, 420)) == "nil"


def test_medium_risks_a_doubtful_nil_only_to_stay_in_the_game():
    assert calls(RISKY_NIL, "- 3 4 3", totals=(400, 300)) != "nil"
    assert calls(RISKY_NIL, "- 3 4 3", totals=(400, 460)) == "nil"


def test_medium_stretches_its_bid_to_overtake_opponents_who_are_going_out():
    usual = int(calls(MIDDLING, "- 3 3 3"))
    assert int(calls(MIDDLING, "- 3 3 3", totals=(475 - 10 * usual, 450))) == usual + 1


def test_medium_does_not_bid_nil_when_a_plain_contract_wins_the_game():
    assert calls(WEAK, "- 3 5 3", totals=(450, 200)) == "1"
    for view in would_bid_nil():
        totals = tuple(470 * (side == view.rules.side_of(view.seat)) for side in range(view.rules.sides))
        assert choice(replace(view, totals=totals, bids=with_item(view.bids, partner(view), Bid(4)))) != "bid nil"


def test_medium_bids_nil_more_freely_when_it_may_pass_cards():
    assert calls(RISKY_NIL) != "nil"
    assert calls(RISKY_NIL, nil_pass=2) == "nil"


@pytest.mark.parametrize(("passed", "looks", "goes_blind"), [(4, (450, 200), (0, 0)), (1, (0, 0), (100, 350))])
def test_the_more_cards_are_passed_the_less_medium_waits_to_bid_blind_nil(passed, looks, goes_blind):
    table = {"blind_nil": 200, "blind_nil_pass": passed}
    assert calls(None, totals=looks, **table) == "look"
    assert calls(None, totals=goes_blind, **table) == "blind-nil"
    assert calls(None, "- - nil 3", totals=goes_blind, **table) == "look"


def test_a_floor_that_a_failed_blind_nil_would_reach_makes_medium_look():
    assert calls(None, totals=(100, 0), blind_nil=200, blind_nil_pass=2) == "blind-nil"
    assert calls(None, totals=(100, 0), blind_nil=200, blind_nil_pass=2, floor=-50) == "look"


def test_medium_bids_blind_six_from_behind_unless_a_set_loses_the_game():
    assert calls(None, totals=(150, 50), preset="jjdd", blind_behind=0) == "look"
    assert calls(None, totals=(0, 150), preset="jjdd") == "blind-6"
    assert calls(None, totals=(0, 150), preset="jjdd", max_sets=1) == "look"


def test_a_search_is_offered_the_blind_bids_that_medium_makes_or_nearly_makes():
    made, offered = set(), set()
    for theirs in range(-400, 400, 25):
        view = position(None, "- - - -", phase=Phase.BIDDING, totals=(100, theirs), blind_nil=200, blind_nil_pass=1)
        made |= {theirs} if choice(view) != "look" else set()
        offered |= {theirs} if is_worth_a_search(Position(view), BLIND_NIL) else set()
    assert set() < made < offered
    assert -400 not in offered


def test_a_partners_big_bid_makes_a_nil_likelier():
    def chance(bids):
        return chance_of_nil(Position(position(RISKY_NIL, bids, phase=Phase.BIDDING)))

    assert chance("- - 1 -") < chance("- - - -") < chance("- - 6 -")


def test_medium_bids_on_the_cards_that_a_blind_nil_will_pass_it():
    assert int(calls(MIDDLING, "- - blind-nil 3", blind_nil_pass=4)) >= int(calls(MIDDLING, "- - blind-nil 3")) + 2


def test_medium_always_looks_where_blind_nil_is_worth_no_more_than_nil():
    face_down = position(None, "- - - -", phase=Phase.BIDDING)
    assert face_down.legal == (LOOK, BLIND_NIL)
    for ours in range(-100, 500, 30):
        for theirs in range(-100, 500, 30):
            assert choice(replace(face_down, totals=(ours, theirs))) == "look"


def test_medium_bids_a_poor_blind_nil_when_only_that_can_save_the_game():
    assert calls(None, "- 3 4 3", totals=(200, 350), blind_nil=200) == "look"
    assert calls(None, "- 3 4 3", totals=(300, 450), blind_nil=200) == "blind-nil"


def test_medium_stretches_to_ten_for_200():
    assert calls(MIDDLING, "- 1 7 2") == "2"
    assert calls(MIDDLING, "- 1 7 2", ten_for_200=True) == "3"
