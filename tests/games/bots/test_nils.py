import pytest

from tests.games.bots.positions import (
    plays,
)

HAND = "9S 4S 3S AH QH TH 2H 9D 7D 5D 8C 6C 4C"
both_levels = pytest.mark.parametrize("level", ["easy", "medium"])


@both_levels
def test_a_nil_bidder_plays_its_highest_card_that_loses(level):
    assert plays(HAND, "nil 4 4 4", level, trick="KH") == "QH"


def test_a_nil_bidder_throws_a_bare_queen_before_a_well_guarded_ace():
    assert plays("4S 3S 2S QD AC 9C 8C 7C 6C 5C 4C 3C 2C", "nil 4 4 4", trick="KH") == "QD"


@both_levels
def test_a_bot_overtakes_its_partners_nil(level):
    assert plays(HAND, "3 4 nil 4", level, trick="3H JH 4H") == "QH"


@both_levels
def test_a_bot_leads_high_for_its_partners_nil(level):
    assert plays(HAND, "3 4 nil 4", level) == "AH"


def test_medium_takes_its_own_trick_once_its_partner_has_ducked():
    assert plays(HAND, "3 4 nil 4", trick="JH 3H 4H") == "QH"


def test_medium_keeps_its_high_cards_for_the_cover_after_making_its_contract():
    assert plays("KH TH 2H", "3 3 nil 3", trick="AH 3H 4H", tricks=(3, 4, 0, 3)) == "2H"


def test_medium_plays_under_an_opponents_nil():
    assert plays(HAND, "3 4 4 nil", trick="3H 4H 9H") == "2H"


def test_medium_leads_low_at_an_opponents_nil():
    assert plays(HAND, "2 nil 2 4") == "2H"


def test_medium_makes_the_contract_that_wins_the_game_and_lets_the_nil_go():
    state = {"trick": "3H 4H 9H", "tricks": (2, 5, 3, 0)}
    assert plays("AH 2H 4C", "3 4 3 nil", totals=(450, 200), **state) == "AH"
    assert plays("AH 2H 4C", "3 4 3 nil", totals=(450, 440), **state) == "2H"


def test_a_failed_nil_plays_for_the_contract_only_where_its_tricks_help():
    state = {"trick": "3H 4H 9H", "tricks": (1, 4, 2, 3)}
    assert plays("AH 2H 4C", "nil 3 3 3", **state) == "2H"
    assert plays("AH 2H 4C", "nil 3 4 3", failed_nil_tricks="help", **state) == "AH"
