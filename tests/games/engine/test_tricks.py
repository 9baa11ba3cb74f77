import pytest

from games.engine.errors import IllegalAction
from tests.games.engine.positions import after, cards, legal_cards, position


def winner(trick, **options):
    *led, last = trick.split()
    return after(position(led=" ".join(led), hand=last, **options), f"play {last}").hand.tricks.index(1)


def test_a_player_must_follow_suit():
    game = position(led="KH", hand="AS 9H 2H 4C")
    assert legal_cards(game) == cards("9H 2H")
    with pytest.raises(IllegalAction, match="Seat 1 must follow suit with a heart"):
        after(game, "play AS")


def test_a_player_who_is_void_may_play_anything():
    assert legal_cards(position(led="KH", hand="AS 4C 5D")) == cards("AS 4C 5D")


def test_a_player_cannot_play_a_card_that_they_do_not_hold():
    with pytest.raises(IllegalAction, match="without holding it"):
        after(position(led="KH", hand="9H"), "play AH")


@pytest.mark.parametrize(
    ("trick", "seat"), [("5H KH AH 2H", 2), ("2H AC AD KD", 0), ("AH 2S KH QH", 1), ("AH 2S 4S 3S", 2)]
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trick, seat):
    assert winner(trick) == seat


def test_the_later_of_two_identical_cards_wins():
    assert winner("AH 3H AH KH 4H 5H", players=6) == 2
    assert winner("3H AC AC 2H 4C 5C", players=6) == 0


def test_the_winner_leads_next():
    game = position(hand="5H 2C", others=["6H 3C", "AH 4C", "7H 5C"])
    assert after(game, "play 5H, play 6H, play AH, play 7H").to_act == 2


def test_a_trump_cannot_be_led_until_spades_are_broken():
    assert legal_cards(position(hand="AS 4C")) == cards("4C")
    assert legal_cards(position(hand="AS 4C", broken=True)) == cards("AS 4C")


def test_a_table_may_allow_trumps_to_be_led_at_any_time():
    assert legal_cards(position(hand="AS 4C", spades_lead="any")) == cards("AS 4C")


def test_a_trump_on_another_suit_breaks_spades():
    game = position(hand="5H 2C", others=["2S AS 3C", "AH 4C", "7H 5C"])
    assert legal_cards(after(game, "play 5H, play 2S, play AH, play 7H")) == cards("AS 3C")


def test_a_leader_with_only_spades_can_move():
    assert legal_cards(position(hand="AS 4S")) == cards("AS 4S")


def test_a_forced_lead_of_a_trump_does_not_break_spades():
    game = position(hand="2S 3S", others=["AS KS 3C", "AH 4C", "7H 5C"])
    assert legal_cards(after(game, "play 2S, play AS, play AH, play 7H")) == cards("3C")


def test_a_promoted_deuce_cannot_follow_its_printed_suit():
    assert legal_cards(position(deck="deuces-high", led="KH", hand="2H 9H 4C")) == cards("9H")


def test_a_player_whose_only_heart_is_promoted_is_void_in_hearts():
    assert legal_cards(position(deck="deuces-high", led="KH", hand="2H 4C")) == cards("2H 4C")


def test_a_promoted_card_follows_spades_and_calls_for_them():
    assert legal_cards(position(deck="deuces-high", led="KS", hand="2H 9H")) == cards("2H")
    assert legal_cards(position(deck="deuces-high", led="2H", hand="3S 9H")) == cards("3S")


def test_a_joker_cannot_be_led_early_and_breaks_spades():
    assert legal_cards(position(deck="jokers", hand="BJ 4C")) == cards("4C")
    assert after(position(deck="jokers", led="KH", hand="BJ 4C"), "play BJ").hand.broken


def test_two_copies_of_a_card_are_one_choice_and_are_played_one_at_a_time():
    game = position(players=6, led="KH", hand="9H 9H")
    assert legal_cards(game) == cards("9H")
    assert after(game, "play 9H").hand.held[1] == cards("9H")
