"""A searching bot's choice: its policy's favourite, unless the playouts show something better."""

from math import sqrt
from random import Random

from games.bots.manners import well_mannered
from games.bots.position import Position
from games.bots.search.simulation import Results, Simulation, Thinking
from games.bots.talk.contracts import chance_of_nil, choose_contract, side_tricks
from games.engine import LOOK, NIL, Action, Bid, Phase
from games.engine.actions import BLIND_NIL

_MOST_BIDS, _MOST_CARDS = 4, 5
_NIL_EFFORT = 4  # no other decision swings a game so far
_SOUND_NIL = 0.68  # in simulation. Below this, nils were made about half the time against a searching opponent
_NIL_DOUBT, _SHAKY_NIL_DOUBT = 0.04, 0.16  # of a win, in a level game
_BLIND_NIL_DOUBT = 0.6  # the share of those made in simulation that are taken to fail
_THINKABLE = 0.25  # the least chance, by medium's count, of a nil or a higher contract that a pair searches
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
    if NIL in actions:
        thinking = thinking._replace(cards=_NIL_EFFORT * thinking.cards)
    results = simulation.run(actions, thinking)
    margins = []
    for column, action in enumerate(actions):
        lead, error = results.lead(column, 0)
        margins.append(lead - trust * error - _doubt(position, action, results, column))
    return actions[margins.index(max(margins))]


def _doubt(position: Position, action: Action, results: Results, column: int) -> float:
    """Real opponents go after a nil harder than the policy does."""
    if action == BLIND_NIL:
        return _BLIND_NIL_DOUBT * results.worth_of_no_trick(column)
    if action != NIL or position.rules.bidding == "suicide":  # there, to refuse nil is to force it on the partner
        return 0.0
    chance = min(max(float(results.means()[0]), 0.0), 1.0)
    doubt = _NIL_DOUBT if results.chance_of_no_trick(column) >= _SOUND_NIL else _SHAKY_NIL_DOUBT
    return doubt * 2 * sqrt(chance * (1 - chance))  # every gap shrinks as the game is decided


def shortlist(simulation: Simulation, position: Position, actions: list[Action]) -> list[Action]:
    """Best first, and of cards that come to the same thing only the lowest."""
    if position.rules.bids_as_team and position.view.phase is Phase.BIDDING:
        return _team_shortlist(position, actions)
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


def _team_shortlist(position: Position, actions: list[Action]) -> list[Action]:
    """The policy knows nothing of bidding for two hands, so medium's estimate or contract is the favourite."""
    if position.is_to_estimate:
        *nil, estimate = actions
        return [estimate, *nil] if nil and chance_of_nil(position) >= _THINKABLE else [estimate]
    plain = choose_contract(position).tricks
    stretch = 10 if position.rules.ten_for_200 and plain == 8 else plain + 1
    near = dict.fromkeys(map(Bid, (plain, plain - 1, plain + 1, stretch, plain - 2 if plain < 10 else 8)))
    most = max(plain, side_tricks(position).inv_cdf(1 - _THINKABLE) + 0.5)
    return [bid for bid in near if bid in actions and bid.tricks <= most]
