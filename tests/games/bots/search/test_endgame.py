"""The kernel's solver against a plain minimax on the engine."""

from random import Random

import numpy as np
import pytest

from games.bots.medium import medium_bot
from games.bots.search.encoding import Pack, masks
from games.bots.search.kernel import search
from games.bots.search.kernel.layout import ENDING
from games.bots.search.simulation import Simulation, Thinking
from games.bots.yardstick import random_bot
from games.engine.rules import Rules
from tests.games.bots.table import turns

# With one hand and no bag limit, the best result is the widest margin.
ONE_HAND = {"max_hands": 1, "bag_limit": 0}
TABLES = [
    Rules(**ONE_HAND),
    Rules(set_penalty=100_000, nil=100_000, **ONE_HAND),
    Rules(deck="joker-joker-deuce", spades_lead="any", failed_nil_tricks="help", **ONE_HAND),
    Rules(bidding="suicide", blind_nil=0, **ONE_HAND),
    Rules(players=2, team_size=1, blind_nil=0, **ONE_HAND),
]


def best_margin(game, side):
    if game.to_act is None:
        return game.standing.totals[side] - game.standing.totals[1 - side]
    margins = [best_margin(game.act(game.to_act, action), side) for action in game.legal_actions(game.to_act)]
    return max(margins) if game.rules.side_of(game.to_act) == side else min(margins)


def solved_margins(game, view):
    simulation, pack = Simulation(view, Random(0)), Pack(game.rules)
    worlds, _weights = simulation.sample(1, Thinking(0))
    worlds["held"][0, : game.rules.players] = [masks(map(pack.take, cards)) for cards in game.hand.held]
    choices = np.array([simulation.knowledge.own[action.card] for action in view.legal])
    endings = np.zeros((1, len(choices)), ENDING)
    search.play_out(simulation.knowledge.table, worlds, view.seat, choices, *simulation.nets, endings)
    return list(endings["margin"][0])


@pytest.mark.parametrize("rules", TABLES)
def test_the_last_three_tricks_are_played_as_well_as_they_can_be(rules):
    def player(view, rng):
        return (random_bot if view.phase == "playing" else medium_bot)(view, rng)

    choices_that_matter = 0
    for seed in range(16):
        for game, view, _action in turns(rules, [player] * 2, seed, hands=1):
            if view.plays and len(view.hand) <= 3 and len(view.legal) > 1:
                expected = [best_margin(game.act(view.seat, card), view.seat % 2) for card in view.legal]
                assert solved_margins(game, view) == expected
                choices_that_matter += len(set(expected)) > 1
    assert choices_that_matter >= 4
