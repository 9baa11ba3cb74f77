import pytest

from tests.games.bots.positions import (
    at_score,
    can_win_or_lose,
    holder,
    met,
    on_nil,
    partner,
    plays,
    plays_last,
    short_of_tricks,
    winners,
    wins,
)

HAND = "9S 4S 3S AH QH TH 2H 9D 7D 5D 8C 6C 4C"
both_levels = pytest.mark.parametrize("level", ["easy", "medium"])


def covering(view):
    return on_nil(view, partner(view)) and not view.bids[view.seat].nil


def an_opponents_nil_holds_the_trick(view):
    ours = (view.seat, partner(view))
    return can_win_or_lose(view) and on_nil(view, holder(view)) and not any(view.bids[seat].nil for seat in ours)


@both_levels
def test_a_nil_bidder_plays_its_highest_card_that_loses(level):
    assert plays(HAND, "nil 4 4 4", level, trick="KH") == "QH"


@both_levels
def test_a_nil_bidder_ducks_whenever_it_can(level):
    assert not any(wins(view, level) for view in met(lambda v: on_nil(v, v.seat) and can_win_or_lose(v)))


def test_a_nil_bidder_throws_a_bare_queen_before_a_well_guarded_ace():
    assert plays("4S 3S 2S QD AC 9C 8C 7C 6C 5C 4C 3C 2C", "nil 4 4 4", trick="KH") == "QD"


@both_levels
def test_a_bot_overtakes_its_partners_nil(level):
    assert plays(HAND, "3 4 nil 4", level, trick="3H JH 4H") == "QH"


@both_levels
def test_a_bot_rescues_its_partners_nil_whenever_it_can(level):
    for view in met(lambda v: covering(v) and can_win_or_lose(v) and holder(v) == partner(v)):
        assert wins(view, level)


@both_levels
def test_a_bot_leads_high_for_its_partners_nil(level):
    assert plays(HAND, "3 4 nil 4", level) == "AH"


def test_medium_plays_high_over_a_low_lead_with_its_partners_nil_to_come():
    def exposed(view):
        if not (covering(view) and len(view.trick) == 1 and can_win_or_lose(view) and len(view.hand) > 8):
            return False
        rank = view.rules.ranking.rank
        return rank(view.trick[0].card) <= rank("5C") and max(map(rank, winners(view))) >= rank("TC")

    assert all(wins(view) for view in met(exposed))


def test_medium_takes_its_own_trick_once_its_partner_has_ducked():
    assert plays(HAND, "3 4 nil 4", trick="JH 3H 4H") == "QH"


def test_medium_takes_the_tricks_it_needs_once_its_partner_is_safe():
    def safe(view):
        return covering(view) and plays_last(view) and can_win_or_lose(view) and not on_nil(view, holder(view))

    assert all(wins(view) for view in met(lambda v: safe(v) and short_of_tricks(v)))


def test_medium_keeps_its_high_cards_for_the_cover_after_making_its_contract():
    assert plays("KH TH 2H", "3 3 nil 3", trick="AH 3H 4H", tricks=(3, 4, 0, 3)) == "2H"


def test_medium_plays_under_an_opponents_nil():
    assert plays(HAND, "3 4 4 nil", trick="3H 4H 9H") == "2H"


def test_medium_always_leaves_an_opponents_nil_holding_the_trick():
    assert not any(wins(view) for view in met(an_opponents_nil_holds_the_trick))


def test_medium_leads_low_at_an_opponents_nil():
    assert plays(HAND, "2 nil 2 4") == "2H"


def test_medium_makes_the_contract_that_wins_the_game_and_lets_the_nil_go():
    state = {"trick": "3H 4H 9H", "tricks": (2, 5, 3, 0)}
    assert plays("AH 2H 4C", "3 4 3 nil", totals=(450, 200), **state) == "AH"
    assert plays("AH 2H 4C", "3 4 3 nil", totals=(450, 440), **state) == "2H"


def test_medium_never_chases_a_nil_while_it_lacks_tricks_for_a_game_winning_contract():
    for view in met(lambda v: an_opponents_nil_holds_the_trick(v) and plays_last(v) and short_of_tricks(v)):
        assert wins(at_score(view, 490, 0))


def test_a_failed_nil_plays_for_the_contract_only_where_its_tricks_help():
    state = {"trick": "3H 4H 9H", "tricks": (1, 4, 2, 3)}
    assert plays("AH 2H 4C", "nil 3 3 3", **state) == "2H"
    assert plays("AH 2H 4C", "nil 3 4 3", failed_nil_tricks="help", **state) == "AH"
