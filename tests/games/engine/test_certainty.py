from dataclasses import replace
from random import Random

import pytest

from games.engine.certainty import takes_the_rest
from games.engine.turns import legal_actions, take_action
from tests.games.engine.positions import dealt, position


def taker(hand, *others, **options):
    game = position(hand, others=others, **options)
    return takes_the_rest(game.rules, game.hand)


def winners_of_any_trick(rules, hand):
    """By trying every way to play the hand out."""
    if hand.to_act is None:
        return {seat for seat, tricks in enumerate(hand.tricks) if tricks}
    actions = legal_actions(rules, hand, hand.to_act)
    return set().union(*(winners_of_any_trick(rules, take_action(rules, hand, hand.to_act, each)) for each in actions))


def test_the_leader_takes_the_rest_with_top_cards_unless_someone_can_trump():
    assert taker("AH KD", "2H 3D", "4H AC", "5C 6C") == 0
    assert taker("AH KD", "2H 3D", "4H AC", "5C 2S") is None


def test_a_seat_off_lead_takes_the_rest_only_with_nothing_but_top_trumps():
    assert taker("2H 3H", "4S 3S", "4H 2S", "5C 6C") == 1
    assert taker("2H 3H", "4S AD", "4H 5H", "5C 6C") is None


def test_a_promoted_deuce_is_a_trump():
    assert taker("AS KS", "2H 3D", "4H 4D", "5C 6C") == 0
    assert taker("AS KS", "2H 3D", "4H 4D", "5C 6C", deck="deuces-high") is None


def test_nothing_is_certain_during_the_bidding_or_a_trick():
    bidding = dealt()
    assert takes_the_rest(bidding.rules, bidding.hand) is None
    assert taker("AS KS", "2H 3D", "4H 4D", led="5C") is None


@pytest.mark.parametrize(
    ("preset", "tricks"),
    [("classic", 2), ("deuces-high", 2), ("jjdd", 2), ("cutthroat", 3), ("two-player", 4), ("six-player", 2)],
)
def test_no_way_of_playing_takes_a_trick_from_the_seat_that_is_certain(preset, tricks):
    chance, game = Random(preset), position("", preset=preset)
    rules, certain = game.rules, 0
    for _ in range(3000):
        pool = chance.sample(rules.pack, tricks * rules.players)
        held = tuple(rules.ranking.sorted(pool[seat :: rules.players]) for seat in range(rules.players))
        hand = replace(game.hand, held=held, to_act=chance.randrange(rules.players), broken=chance.random() < 0.5)
        if (seat := takes_the_rest(rules, hand)) is not None:
            assert winners_of_any_trick(rules, hand) == {seat}, hand
            if (certain := certain + 1) == 40:
                return
    pytest.fail(f"Only {certain} endings were certain")
