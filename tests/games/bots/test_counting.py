import pytest

from games.bots.counting import Count, shown_voids
from games.bots.position import Position
from games.bots.yardstick import random_bot
from games.engine.cards import SUITS
from games.engine.presets import PRESETS
from tests.games.bots.positions import position
from tests.games.bots.table import turns


@pytest.mark.parametrize("preset", ["classic", "deuces-high", "jjdd", "eight-player"])
def test_the_count_agrees_with_the_cards_that_the_others_really_hold(preset):
    rules, voids_checked = PRESETS[preset], 0
    for game, view, _ in turns(rules, [random_bot] * 4, seed=1, hands=2):
        if view.plays:
            count, held = Count(Position(view)), game.hand.held
            others = [card for seat, cards in enumerate(held) if seat != view.seat for card in cards]
            assert [count.out(suit) for suit in SUITS] == [len(rules.ranking.of_suit(others, suit)) for suit in SUITS]
            assert not any(rules.ranking.of_suit(held[seat], suit) for seat, suit in count.voids)
            voids_checked += len(count.voids)
    assert voids_checked > 100


def test_a_trump_led_before_spades_are_broken_shows_a_hand_of_trumps():
    assert shown_voids(position("2S", "3 3 3 3", trick="5S")) == {(3, "C"), (3, "D"), (3, "H")}
    assert shown_voids(position("2S", "3 3 3 3", trick="5S", spades_lead="any")) == set()


def test_an_ace_is_not_sure_while_its_twin_is_out():
    assert Count(Position(position("AS 2H", "2 2 2 2 2 2", players=6))).sure_tricks() == 0
    assert Count(Position(position("AS AS", "2 2 2 2 2 2", players=6))).sure_tricks() == 2
