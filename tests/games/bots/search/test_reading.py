"""What a search makes of the others' bids and cards."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.bots.easy import easy_bot
from games.bots.medium import medium_bot
from games.bots.search.encoding import Pack
from games.bots.search.simulation import Simulation, Thinking
from games.bots.yardstick import random_bot
from games.engine.actions import Bid
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from tests.games.bots.positions import position
from tests.games.bots.table import turns

DEAF, BIDS_ONLY, EVERYTHING = Thinking(0, False, False), Thinking(0, True, False), Thinking(0)


def chances_of_the_truth(game, view, thinking):
    """For each card of another seat, the share of sampled deals that give it to that seat."""
    worlds, _weights = Simulation(view, Random(0)).sample(96, thinking)
    pack, chances = Pack(game.rules), []
    for seat, cards in enumerate(game.hand.held):
        for number in map(pack.take, cards if seat != view.seat else ()):
            chances.append((worlds["held"][:, seat, number >> 6] >> (number & 63) & 1).mean())
    return chances


def surprise(rules, player, thinking):
    chances = [
        chance
        for seed in range(25)
        for game, view, _action in turns(rules, [player] * rules.sides, seed, hands=1)
        if len(view.plays) in (17, 26, 35)
        for chance in chances_of_the_truth(game, view, thinking)
    ]
    return -np.log(0.01 + np.array(chances)).mean()


@pytest.mark.parametrize(("preset", "player"), [("classic", medium_bot), ("jokers", easy_bot), ("solo", medium_bot)])
def test_bids_and_then_cards_bring_the_deals_nearer_the_truth_though_no_reader_has_met_these_players(preset, player):
    deaf, by_bids, by_both = (surprise(PRESETS[preset], player, each) for each in (DEAF, BIDS_ONLY, EVERYTHING))
    assert by_both + 0.015 < by_bids < deaf - 0.015


def test_a_wild_bid_and_some_senseless_cards_leave_it_better_off_than_not_listening():
    def player(view, rng):
        if view.seat == 1 and Bid(9) in view.legal:
            return Bid(9)
        return (random_bot if view.phase == "playing" and rng.random() < 0.15 else medium_bot)(view, rng)

    assert surprise(Rules(), player, EVERYTHING) < surprise(Rules(), player, DEAF)


def test_a_nil_that_went_under_with_a_low_card_is_not_thought_to_hold_the_ones_between():
    view = position(
        "AS KS 5S 4S 3S 2H KC 9C 8C QD 7D 6D", "5 nil 3 3", earlier="AH 6H 3H 4H", tricks=(1, 0, 0, 0), blind_nil=0
    )
    by_bids, by_both = (Simulation(view, Random(0)).sample(400, each)[0] for each in (BIDS_ONLY, EVERYTHING))
    by_bids, by_both = ((worlds["held"][:, 1, 2] >> 2 * 5 != 0).mean() for worlds in (by_bids, by_both))
    assert by_both < by_bids - 0.2


def test_a_bid_of_ones_trumps_gives_their_number():
    rules = PRESETS["mirror"]
    game, view, _ = next(turn for turn in turns(rules, [medium_bot] * 2, 0, hands=1) if turn[1].phase == "playing")
    worlds, _weights = Simulation(view, Random(0)).sample(100, EVERYTHING)
    found = Counter(tuple(int(cards).bit_count() for cards in world[:4, 3]) for world in worlds["held"])
    assert found[tuple(bid.tricks for bid in game.hand.bids)] > 90


def test_but_not_once_cards_have_been_passed():
    rules, checked = replace(PRESETS["whiz"], nil_pass=2), 0
    for seed in range(12):
        view = next(view for _, view, _ in turns(rules, [medium_bot] * 2, seed, hands=1) if view.phase == "playing")
        for seat in (seat for seat in range(4) if view.bids[(seat + 2) % 4].nil and seat % 2 != view.seat % 2):
            worlds, _weights = Simulation(view, Random(0)).sample(48, EVERYTHING)
            assert len({int(cards).bit_count() for cards in worlds["held"][:, seat, 3]}) > 2
            checked += 1
    assert checked > 2
