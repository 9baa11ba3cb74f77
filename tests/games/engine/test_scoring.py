import pytest

from games.engine.scoring import Item, ScoreLine
from tests.games.engine.positions import after_hand, new_game


def score(bids, tricks, before=(0, 0), **options):
    """One pair's total and bags after a hand. The opponents bid 1 each and take the other tricks."""
    first, second = bids.split()
    game = new_game(totals=(before[0], 0), bags=(before[1], 0), **options)
    standing = after_hand(game, f"{first} 1 {second} 1", f"{tricks[0]} {13 - sum(tricks)} {tricks[1]} 0").standing
    return standing.totals[0], standing.bags[0]


@pytest.mark.parametrize(
    ("before", "bids", "tricks", "expected"),
    [
        ((337, 7), "3 2", (4, 3), (389, 9)),
        ((337, 7), "3 2", (4, 4), (290, 0)),
        ((337, 7), "3 2", (5, 4), (291, 1)),
        ((0, 0), "nil 2", (1, 1), (-120, 1)),
        ((0, 0), "nil 4", (2, 4), (-58, 2)),
        ((0, 0), "nil nil", (0, 3), (3, 3)),
        ((209, 9), "1 nil", (12, 0), (130, 0)),
        ((-42, 8), "2 2", (4, 4), (-98, 2)),
        ((0, 0), "blind-nil 5", (0, 4), (50, 0)),
    ],
)
def test_the_worked_scores_come_out(before, bids, tricks, expected):
    assert score(bids, tricks, before) == expected


@pytest.mark.parametrize(("tricks", "expected"), [((0, 0), (300, 0)), ((0, 2), (-98, 2)), ((1, 2), (-297, 3))])
def test_two_nils_on_one_side_are_scored_apart(tricks, expected):
    assert score("nil blind-nil", tricks, blind_nil=200) == expected


def test_partners_pool_their_tricks():
    assert score("4 1", (0, 5)) == (50, 0)


def test_bags_are_not_the_last_digit_of_the_score():
    assert score("3 2", (4, 2), before=(9, 0)) == (60, 1)


def test_nil_is_worth_what_the_table_says():
    assert score("nil 3", (0, 3), nil=50) == (80, 0)


def test_a_plain_zero_earns_no_bonus_and_its_tricks_help():
    assert score("0 3", (0, 3), nil=0, blind_nil=0) == (30, 0)
    assert score("0 3", (2, 1), nil=0, blind_nil=0) == (30, 0)


@pytest.mark.parametrize(
    ("option", "partner_short", "partner_made"),
    [("bags", (-140, 2), (-58, 2)), ("help", (-59, 1), (-58, 2)), ("ignored", (-140, 0), (-60, 0))],
)
def test_a_failed_nils_tricks_count_as_the_table_says(option, partner_short, partner_made):
    assert score("nil 4", (2, 3), failed_nil_tricks=option) == partner_short
    assert score("nil 4", (2, 4), failed_nil_tricks=option) == partner_made


def test_a_failed_nils_bags_can_cost_a_penalty_though_the_partner_is_set():
    assert score("nil 4", (1, 3), before=(0, 9)) == (-240, 0)


@pytest.mark.parametrize(("penalty", "total"), [(10, -50), (5, -25), (0, 0)])
def test_a_set_costs_the_penalty_for_each_trick_bid(penalty, total):
    assert score("3 2", (2, 2), set_penalty=penalty) == (total, 0)


@pytest.mark.parametrize(
    ("bids", "tricks", "expected"),
    [("5 5", (6, 5), (201, 1)), ("6 5", (6, 5), (200, 0)), ("5 4", (5, 5), (91, 1)), ("5 5", (5, 4), (-100, 0))],
)
def test_ten_for_200_pays_only_a_made_contract_of_ten_or_more(bids, tricks, expected):
    assert score(bids, tricks, ten_for_200=True) == expected


def test_a_contract_of_ten_is_ordinarily_worth_100():
    assert score("5 5", (5, 5)) == (100, 0)


def test_blind_six_doubles_the_contract_but_not_the_bags():
    assert score("blind-6 -", (3, 5), blind_six=True) == (122, 2)
    assert score("blind-6 -", (3, 2), blind_six=True) == (-120, 0)


def test_the_table_chooses_the_bag_limit_and_its_penalty():
    assert score("2 2", (3, 3), before=(0, 4), bag_limit=5, bag_penalty=50) == (-8, 1)


def test_with_no_bag_limit_bags_score_but_are_not_counted():
    assert score("1 1", (7, 6), bag_limit=0) == (31, 0)


def test_fixed_hands_carry_no_bags_from_one_to_the_next():
    game = new_game(fixed_hands=3)
    for _ in range(2):
        game = after_hand(game, "1 2 1 2", "5 2 4 2")
    assert game.standing == ((54, 80), (0, 0))


def test_a_fixed_hand_can_earn_a_bag_penalty_by_itself():
    assert score("1 1", (6, 6), fixed_hands=2) == (-70, 0)


def test_a_hand_that_bids_itself_pays_ten_a_trick_and_leaves_the_bags_alone():
    game = after_hand(new_game(bags=(9, 0), first_hand_bids_itself=True), "- - - -", "6 1 5 1")
    assert game.standing == ((110, 20), (9, 0))


def test_three_partners_share_one_contract():
    game = after_hand(new_game(players=6, team_size=3), "2 3 nil 3 4 4", "5 3 0 3 3 3")
    assert game.standing == ((162, -100), (2, 0))


def test_the_sheet_explains_a_score_line_by_line():
    game = after_hand(new_game(bags=(9, 0)), "4 3 nil 3", "4 4 2 3")
    assert game.sheet[0].sides[0].lines == (
        ScoreLine(Item.CONTRACT_MADE, 40, 4),
        ScoreLine(Item.NIL_FAILED, -100, 2, seat=2),
        ScoreLine(Item.BAGS, 2, 2),
        ScoreLine(Item.BAG_PENALTY, -100, 1),
    )
