import pytest

from tests.games.bots.positions import (
    at_score,
    can_win_or_lose,
    holder,
    met,
    needs,
    no_nils,
    partner,
    plays,
    plays_last,
    under,
    wins,
)

NO_HEARTS = "9S 4S 3S KD 9D 7D 5D 2D QC 8C 6C 4C 3C"
GOOD_HEARTS = "9S 4S 3S AH QH TH 2H 9D 7D 5D 8C 6C 4C"
both_levels = pytest.mark.parametrize("level", ["easy", "medium"])


def could_take_the_trick(view):
    return no_nils(view) and plays_last(view) and can_win_or_lose(view) and holder(view) != partner(view)


def a_bag_is_on_offer(view):
    """The contract is made, no opponent is left to set, and a tenth bag is out of reach."""
    return (
        could_take_the_trick(view)
        and len(view.hand) - needs(view) < 10
        and all(needs(view, side) <= 0 for side in range(view.rules.sides))
    )


@both_levels
def test_a_bot_does_not_trump_its_partners_ace(level):
    assert plays(NO_HEARTS, "3 3 3 3", level, trick="AH 5H") in ("2D", "3C")


@both_levels
def test_a_bot_trumps_an_opponents_ace_with_its_lowest_trump(level):
    assert plays(NO_HEARTS, "3 3 3 3", level, trick="AH 5H 6H") == "3S"


def test_medium_leaves_its_partner_the_best_card_of_a_suit_that_nobody_has_shown_out_of():
    def partner_has_the_master(view):
        if not (no_nils(view) and can_win_or_lose(view) and holder(view) == partner(view)) or plays_last(view):
            return False
        deck, seats = view.rules.ranking, view.rules.players
        best, played = dict(view.trick)[partner(view)], [play.card for play in view.plays]
        tricks = [played[at : at + seats] for at in range(0, len(played), seats)]
        followed = all(
            deck.suit(card) == deck.suit(best) for t in tricks if deck.suit(t[0]) == deck.suit(best) for card in t
        )
        out = [card for card in deck.of_suit(view.rules.pack, deck.suit(best)) if card not in (*played, *view.hand)]
        return seats == 4 and followed and len(out) > 1 and all(deck.rank(card) < deck.rank(best) for card in out)

    for view in met(partner_has_the_master):
        assert not wins(view)


def test_medium_knows_that_a_jack_is_good_once_the_higher_hearts_have_gone():
    hand, state = "9S 4S 3S KD 9D 7D 5D 2D QC 8C 6C 4C", {"trick": "JH 5H", "tricks": (0, 1, 0, 0)}
    assert plays(hand, "3 3 3 3", earlier="2H AH KH QH", **state) in ("2D", "4C")
    assert plays(hand, "3 3 3 3", earlier="2H 7H 3H 4H", **state) == "3S"


def test_medium_does_not_lead_an_ace_into_a_known_ruff():
    hand = "4S 3S AH 9H 8H 9D 7D 5D 8C 6C 4C 3C"
    assert plays(hand, "3 3 3 3", earlier="KH 2H 3H 4H", tricks=(1, 0, 0, 0)) == "AH"
    assert plays(hand, "3 3 3 3", earlier="KH 2D 3H 4H", tricks=(1, 0, 0, 0))[1] != "H"


@both_levels
def test_the_last_to_play_wins_with_a_ten_and_keeps_the_ace(level):
    assert plays(GOOD_HEARTS, "3 3 3 3", level, trick="5H 3H 9H") == "TH"


def test_with_both_contracts_made_medium_sheds_its_highest_loser_and_easy_takes_the_bag():
    state = {"trick": "5H 3H JH", "tricks": (2, 3, 2, 3)}
    assert plays("AH TH 2H", "2 3 2 3", **state) == "TH"
    assert plays("AH TH 2H", "2 3 2 3", "easy", **state) == "AH"


@pytest.mark.parametrize("options", [{"bag_penalty": 0}, {"max_hands": 1}, {"fixed_hands": 2}], ids=str)
def test_medium_takes_a_bag_that_costs_nothing(options):
    assert all(wins(under(view, **options)) for view in met(a_bag_is_on_offer))


def test_medium_takes_a_harmless_bag_in_the_hand_that_wins_it_the_game():
    assert all(wins(at_score(view, 490, 0)) for view in met(a_bag_is_on_offer))


def test_medium_still_refuses_the_tenth_bag_in_the_last_hand():
    state = {"trick": "5H 3H JH", "tricks": (2, 3, 2, 3), "max_hands": 1}
    assert plays("AH TH 2H", "2 3 2 3", bags=(9, 0), **state) == "TH"
    assert plays("AH TH 2H", "2 3 2 3", bags=(6, 0), **state) == "AH"


def test_medium_takes_a_bag_to_set_the_opponents():
    assert plays("AH TH 2H", "2 5 2 4", trick="5H 3H JH", tricks=(2, 3, 2, 3)) == "AH"


def test_medium_does_not_throw_the_trump_that_it_is_counting_on_under_a_higher_one():
    assert plays("KS 3S 2H", "3 2 2 2", trick="4S 5S AS", tricks=(2, 3, 2, 3)) == "3S"
