import pytest

from games.engine.ending import Ending
from games.engine.errors import IllegalAction, IllegalDeal
from tests.games.engine.positions import after, after_hand, dealt, new_game

SEVENTY_SIXTY = ("4 3 3 3", "4 3 3 3")
FIRST_SIDE_SET = ("4 3 4 3", "4 3 3 3")  # -80 and 60
BOTH_SET = ("4 4 4 4", "4 3 3 3")  # -80 each


def outcome(*hands, **options):
    game = new_game(**options)
    for hand in hands:
        assert game.outcome is None
        game = after_hand(game, *hand)
    return game.outcome


def test_the_game_ends_when_a_side_reaches_the_target():
    assert outcome(SEVENTY_SIXTY, totals=(429, 0)) is None
    assert outcome(SEVENTY_SIXTY, totals=(430, 0)) == (0, Ending.TARGET)


def test_the_higher_total_wins_when_both_pass_the_target():
    assert outcome(SEVENTY_SIXTY, totals=(470, 490)) == (1, Ending.TARGET)


def test_a_bag_penalty_is_taken_before_the_end_is_judged():
    assert outcome(("3 3 3 3", "4 3 3 3"), totals=(490, 0), bags=(9, 0)) is None


def test_a_tie_for_the_top_plays_on():
    assert outcome(SEVENTY_SIXTY, SEVENTY_SIXTY, totals=(430, 440)) == (0, Ending.TARGET)


def test_the_end_is_judged_afresh_after_a_tie():
    assert outcome(SEVENTY_SIXTY, ("4 4 4 5", "4 3 3 3"), totals=(430, 440)) is None


def test_a_tie_below_the_top_does_not_matter():
    assert outcome(("5 6 6", "5 6 6"), preset="cutthroat", totals=(450, 0, 0)) == (0, Ending.TARGET)


def test_the_floor_ends_the_game_for_the_highest_total():
    assert outcome(FIRST_SIDE_SET, floor=-81) is None
    assert outcome(FIRST_SIDE_SET, floor=-80) == (1, Ending.FLOOR)


def test_a_floor_of_zero_is_a_floor():
    assert outcome(FIRST_SIDE_SET, floor=0) == (1, Ending.FLOOR)


def test_a_tie_on_the_floor_plays_on():
    assert outcome(BOTH_SET, floor=-80) is None


def test_the_game_can_end_after_a_number_of_hands():
    assert outcome(SEVENTY_SIXTY, SEVENTY_SIXTY, max_hands=2) == (0, Ending.MAX_HANDS)


def test_a_tie_after_the_last_hand_plays_another():
    assert outcome(BOTH_SET, SEVENTY_SIXTY, max_hands=1) == (0, Ending.MAX_HANDS)


def test_a_side_set_too_often_loses_whatever_the_totals():
    assert outcome(FIRST_SIDE_SET, SEVENTY_SIXTY, FIRST_SIDE_SET, max_sets=2, totals=(450, 0)) == (1, Ending.MAX_SETS)
    assert outcome(FIRST_SIDE_SET, max_sets=1, totals=(900, 0)) == (1, Ending.MAX_SETS)


def test_the_totals_decide_when_both_sides_are_set_too_often():
    assert outcome(BOTH_SET, max_sets=1, totals=(10, 0)) == (0, Ending.MAX_SETS)
    assert outcome(BOTH_SET, max_sets=1) is None


def test_a_set_that_costs_nothing_is_still_a_set():
    assert outcome(FIRST_SIDE_SET, max_sets=1, set_penalty=0) == (1, Ending.MAX_SETS)


def test_a_failed_nil_is_not_a_set():
    assert outcome(("nil 3 3 3", "4 3 3 3"), max_sets=1) is None


def test_no_other_ending_cuts_fixed_hands_short():
    endings = {"target": 50, "floor": -50, "max_hands": 1, "max_sets": 1}
    assert outcome(FIRST_SIDE_SET, SEVENTY_SIXTY, fixed_hands=2, **endings) == (1, Ending.FIXED_HANDS)


def test_a_tie_after_fixed_hands_is_a_draw():
    assert outcome(BOTH_SET, fixed_hands=1) == (None, Ending.FIXED_HANDS)


@pytest.mark.parametrize(("totals", "winner"), [((0, 1), 1), ((0, 0), None)])
def test_no_game_goes_past_a_hundred_hands(totals, winner):
    assert outcome(*[BOTH_SET] * 100, totals=totals) == (winner, Ending.HAND_LIMIT)


def test_nothing_happens_after_the_end():
    game = after_hand(new_game(max_hands=1), *SEVENTY_SIXTY)
    with pytest.raises(IllegalDeal, match="after the game has ended"):
        dealt(game=game)
    with pytest.raises(IllegalAction, match="after the game has ended"):
        after(game, "0 look")
