"""Openings, scores and endings that families add. records/house-rules.jsonl has whole games."""

import pytest

from games.engine import RefusedRules, Rules
from games.engine.cards import JOKERS, STANDARD_CARDS
from games.engine.ending import Ending, Outcome
from tests.games.engine.positions import after, after_hand, cards, legal_cards, looked, new_game, position


def test_the_highest_bid_leads_and_a_tie_goes_to_the_earlier_seat():
    assert after(looked(opening_lead="high-bid"), "bid 2, bid 4, bid nil, bid 4").to_act == 1


def test_the_lowest_club_is_led_by_whoever_holds_it_after_the_pass():
    game = after(looked(opening_lead="low-club", nil_pass=1), "bid nil, bid 1, bid 1, bid 1, pass 2C, pass 2H")
    assert (game.to_act, legal_cards(game)) == (2, cards("2C"))


@pytest.mark.parametrize(
    ("options", "led", "hand", "allowed"),
    [
        ({"opening_lead": "all-low-clubs"}, "2C", "KC 9C AS", "9C"),
        ({"opening_lead": "all-low-clubs"}, "2C", "AS 4H", "4H"),
        ({"opening_lead": "all-low-clubs"}, "2C", "AS 4S", "AS 4S"),
        ({"opening_lead": "all-low-clubs", "deck": "deuces-high"}, "3C", "2C 9C", "9C"),
        ({"opening_lead": "low-club"}, "2C", "KC 9C", "KC 9C"),
        ({"first_trick_trumps": False}, "2C", "AS 4H", "4H"),
        ({"first_trick_trumps": False}, "2S", "AS 4H", "AS"),
        ({"first_trick_trumps": False, "spades_lead": "any"}, "", "AS 4H", "4H"),
    ],
)
def test_the_first_trick(options, led, hand, allowed):
    assert legal_cards(position(hand, led, **options)) == cards(allowed)


def test_joker_joker_deuce_takes_out_the_red_deuces():
    assert {*STANDARD_CARDS, *JOKERS} - set(new_game(preset="jjd").rules.pack) == {"2D", "2H"}


@pytest.mark.parametrize(
    ("options", "bids", "tricks", "points", "bags"),
    [
        ({"bag_value": -10}, "3 1 2 1", "4 3 3 3", 30, 2),
        ({"bag_limit": 3, "bags_reset": True}, "1 1 1 1", "5 2 4 2", 20 + 7 - 100, 0),
        ({"ten_for_200": True, "ten_points": 150}, "5 1 5 1", "6 1 5 1", 151, 1),
        ({"ten_for_200": True, "ten_set_points": 200}, "blind-10 1 - 1", "5 2 4 2", -400, 0),
        ({"ten_set_points": 200}, "5 1 5 1", "5 2 4 2", -100, 0),
        ({"boston": 200}, "blind-7 1 - 1", "7 0 6 0", 140 + 6 + 200, 6),
        ({"boston": 200}, "- - - -", "7 0 6 0", 330, 0),
    ],
)
def test_worked_scores(options, bids, tricks, points, bags):
    score = after_hand(new_game(**options), bids, tricks).sheet[-1].sides[0]
    assert (score.points, score.bags) == (points, bags)


def test_a_boston_wins_whatever_the_totals():
    game = after_hand(new_game(totals=(0, 900), boston_wins=True), "2 1 2 1", "7 0 6 0")
    assert game.outcome == Outcome(0, Ending.BOSTON)


def test_only_sets_in_hands_that_follow_each_other_are_in_a_row():
    game, outcomes = new_game(sets_in_a_row=2), []
    for bids in "5 1 5 1", "1 1 1 1", "5 1 5 1", "5 1 5 1":
        game = after_hand(game, bids, "4 3 3 3")
        outcomes.append(game.outcome)
    assert outcomes == [None, None, None, Outcome(1, Ending.SETS_IN_A_ROW)]


def test_too_few_tricks_lose_in_the_first_hand_only():
    game = new_game(first_hand_bids_itself=True, first_hand_least=4)
    assert after_hand(game, "- - - -", "2 5 1 5").outcome == Outcome(1, Ending.FIRST_HAND_LEAST)
    assert after_hand(after_hand(game, "- - - -", "2 5 2 4"), "1 4 1 4", "2 5 1 5").outcome is None


TWO = {"players": 2, "team_size": 1, "blind_nil": 0}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"bidding": "team", "team_size": 1}, "bidding team_size"),
        ({"bidding": "team", "min_bid": 1}, "bidding min_bid"),
        ({"blind_from": 8, "blind_to": 7}, "blind_from blind_to"),
        ({"blind_six": True, "blind_from": 7, "blind_to": 7, "min_team_bid": 8}, "min_team_bid blind_from"),
        ({**TWO, "misdeal": "no-trumps"}, "misdeal players"),
        ({**TWO, "opening_lead": "low-club"}, "opening_lead players"),
        ({"misdeal": "no-trumps", "fixed_hands": 4}, "misdeal fixed_hands"),
        ({"boston_wins": True, "fixed_hands": 4}, "boston_wins fixed_hands"),
        ({"sets_in_a_row": 2, "team_size": 1}, "sets_in_a_row team_size"),
        ({"first_hand_least": 4}, "first_hand_least first_hand_bids_itself"),
        ({"first_hand_least": 4, "first_hand_bids_itself": True, "players": 6}, "first_hand_least players"),
        ({"first_hand_least": 7, "first_hand_bids_itself": True}, "first_hand_least players"),
    ],
)
def test_a_clash_names_both_options(options, named):
    with pytest.raises(RefusedRules) as refusal:
        Rules(**options)
    assert [name for name in named.split() if name not in str(refusal.value)] == []
