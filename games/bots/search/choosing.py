"""A searching bot's choice: its policy's favourite, unless the playouts show something better."""

from math import sqrt
from random import Random

from games.bots.manners import well_mannered
from games.bots.position import Position
from games.bots.search.simulation import Simulation, Thinking
from games.engine.actions import LOOK, NIL, Action

_MOST_BIDS, _MOST_CARDS = 4, 5
_NIL_DOUBT = 0.04  # of a win, in a level game. Real opponents go after a nil harder than the policy does
_HOPELESS = 14.0  # a rating this far below the favourite's is not searched


def search_for_action(position: Position, rng: Random, thinking: Thinking, trust: float) -> Action:
    """`trust` is how many standard errors better than the favourite another choice has to do."""
    actions = well_mannered(position)
    if len(actions) == 1:
        return actions[0]
    simulation = Simulation(position.view, rng)
    if LOOK not in actions:
        actions = shortlist(simulation, position, actions)
    if len(actions) == 1:
        return actions[0]
    results = simulation.run(actions, thinking)
    chance = min(max(float(results.means()[0]), 0.0), 1.0)
    doubt = _NIL_DOUBT * 2 * sqrt(chance * (1 - chance))  # every gap shrinks as the game is decided
    leads = (results.lead(column, 0) for column in range(len(actions)))
    margins = [
        lead - trust * error - doubt * (action == NIL) for action, (lead, error) in zip(actions, leads, strict=True)
    ]
    return actions[margins.index(max(margins))]


def shortlist(simulation: Simulation, position: Position, actions: list[Action]) -> list[Action]:
    """Best first, and of cards that come to the same thing only the lowest."""
    ratings, groups = simulation.instinct(actions)
    lowest_of_group = dict(zip(groups, range(len(actions)), strict=True))  # a hand is held highest first
    ranked = sorted(lowest_of_group.values(), key=lambda index: -ratings[index])
    if position.legal_bids:
        # The policy does not know the score, which can call for a nil or a bid that it would never make.
        favourite = position.view.legal.index(actions[ranked[0]])
        near = [index for index in ranked if abs(position.view.legal.index(actions[index]) - favourite) <= 2]
        nil = [index for index in ranked if actions[index] == NIL and ratings[index] > ratings[ranked[0]] - 25]
        return [actions[index] for index in dict.fromkeys([*near[:_MOST_BIDS], *nil])]
    return [actions[index] for index in ranked[:_MOST_CARDS] if ratings[index] > ratings[ranked[0]] - _HOPELESS]
