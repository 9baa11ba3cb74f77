"""What a searching bot thinks of doing, and what it holds for or against each choice before any playout."""

from dataclasses import replace
from random import Random

from games.bots.counting import Count
from games.bots.manners import well_mannered
from games.bots.medium import medium_bot
from games.bots.outlook import loses_if_made, outcome_if_made
from games.bots.position import Position
from games.bots.search.simulation import Simulation, Thinking
from games.bots.search.weighing import Candidate, Doubt, best_of
from games.bots.talk.contracts import chance_of_nil, choose_contract, side_tricks
from games.bots.talk.estimates import honest_estimate
from games.engine import LOOK, NIL, Action, Bid, Phase, Play

_MOST_BIDS, _MOST_CARDS = 4, 5
_THINKABLE = 0.25  # the least chance, by medium's count, of a nil or a higher contract that a pair searches

# The rest are in points. The policy's errors were measured against long searches.
_BID_DOUBT, _CONTRACT_DOUBT, _BLIND_DOUBT = Doubt(5, 0.2), Doubt(8), Doubt(100)
_FIRST_CARD_DOUBT, _CARD_DOUBT_SHARE = 1.7, 0.65  # it grows as the cards run out, and the play gets more exact
_AROUND_NIL = 3.0  # multiplies all that is measured for a card
_HOPELESS_BID, _HOPELESS_NIL, _HOPELESS_CARD = 30.0, 55.0, 7.0  # so far below the favourite, it is not searched
_BLIND_RISK = 0.05  # of what a blind bid is worth: it must be clearly better than a look
_PLAIN_CONTRACT = 3.0  # for medium's, which a partner can follow
_CUSTOM = 0.4  # for medium's card, so that of two as good, it plays the one that a person would expect


def search_for_action(position: Position, rng: Random, thinking: Thinking, trust: float) -> Action:
    """`trust` divides the policy's usual error."""
    view = position.view
    if view.top_card:
        return medium_bot(view, rng)  # the policy drafts no better
    actions = well_mannered(position)
    if position.is_to_estimate:
        actions[-1] = _estimate(position, actions[-1], rng, thinking)
    if len(actions) == 1:
        return actions[0]
    simulation = Simulation(view, rng)
    candidates, doubt = (_calls if view.phase is Phase.BIDDING else _cards)(simulation, position, actions)
    trust = max(trust, 1e-3)
    doubt = Doubt(doubt.points / trust, doubt.share / trust, doubt.stakes)
    action = best_of(simulation, candidates, doubt, thinking)
    return _plainest_of_equals(simulation, position, action) if isinstance(action, Play) else action


def shortlist(simulation: Simulation, position: Position, actions: list[Action]) -> list[Action]:
    """Best first, and of cards that come to the same thing only the lowest."""
    if position.view.phase is not Phase.BIDDING:
        return [each.action for each in _rated_cards(simulation, actions)[:_MOST_CARDS]]
    return [each.action for each in _calls(simulation, position, actions)[0]]


def _calls(simulation: Simulation, position: Position, actions: list[Action]) -> tuple[list[Candidate], Doubt]:
    if LOOK in actions:
        risk = _BLIND_RISK * (position.rules.blind_nil or 100)
        return [Candidate(action, bonus=0 if action == LOOK else -risk) for action in actions], _BLIND_DOUBT
    if position.rules.bids_as_team:
        usual, *others = _team_shortlist(position, actions)
        calls = [Candidate(usual, bonus=_PLAIN_CONTRACT), *map(Candidate, others)]
        return calls, _BLIND_DOUBT if NIL in others else _CONTRACT_DOUBT

    bids = map(Candidate, actions, simulation.instinct(actions)[0])
    favourite, *rivals = sorted(bids, key=lambda each: -each.rating)
    assert isinstance(favourite.action, Bid)
    # The policy does not know the score, which can call for a nil or a bid that it would never make.
    reach = 5 if loses_if_made(position, favourite.action) else 2 if outcome_if_made(position, favourite.action) else 1
    numbers = [each for each in rivals if each.action != NIL and each.rating > favourite.rating - reach * _HOPELESS_BID]
    nil = [each for each in rivals if each.action == NIL and each.rating > favourite.rating - reach * _HOPELESS_NIL]
    return [favourite, *numbers[: _MOST_BIDS - 1 + (reach > 2)], *nil], _BID_DOUBT


def _estimate(position: Position, by_counting: Action, rng: Random, thinking: Thinking) -> Action:
    """The tricks that the hand takes in playouts, as if nobody had spoken."""
    silence = (None,) * position.rules.players
    simulation = Simulation(replace(position.view, bids=silence, said=silence), rng)
    tricks = simulation.run([by_counting], thinking._replace(cards=thinking.cards // 2)).tricks.mean()
    return honest_estimate(position, max(float(tricks), Count(position).sure_tricks()))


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


def _cards(simulation: Simulation, position: Position, actions: list[Action]) -> tuple[list[Candidate], Doubt]:
    view = position.view
    stakes = _AROUND_NIL if any(map(position.on_nil, range(view.rules.players))) else 1.0
    error = stakes * _FIRST_CARD_DOUBT * view.rules.tricks_in_hand / position.tricks_left
    usual = _equals(simulation, medium_bot(view, simulation.rng))
    rated = _rated_cards(simulation, actions)
    cards = [each._replace(bonus=stakes * _CUSTOM * (each.action in usual)) for each in rated]
    least = cards[0].rating - stakes * _HOPELESS_CARD - 2 * error
    hopeful = [each for place, each in enumerate(cards) if each.bonus or (place < _MOST_CARDS and each.rating > least)]
    return hopeful, Doubt(error, _CARD_DOUBT_SHARE, stakes)


def _equals(simulation: Simulation, card: Action) -> list[Action]:
    """The legal cards that come to the same thing as this one, highest first."""
    return [other for other, kind in simulation.kinds.items() if kind == simulation.kinds[card]]


def _rated_cards(simulation: Simulation, actions: list[Action]) -> list[Candidate]:
    ratings, groups = simulation.instinct(actions)
    lowest_of_group = dict(zip(groups, map(Candidate, actions, ratings), strict=True))  # a hand is held highest first
    return sorted(lowest_of_group.values(), key=lambda each: -each.rating)


def _plainest_of_equals(simulation: Simulation, position: Position, play: Play) -> Action:
    """The lowest, unless a partner who is still to play would rather see the highest: an ace, or cover for a nil."""
    partners = [seat for seat in position.partners if seat in position.yet_to_play]
    if not partners or not position.takes_lead(play.card) or position.on_nil(position.seat):
        return play
    if position.led not in (None, position.deck.suit(play.card)):
        return play
    is_clearer = any(map(position.on_nil, partners)) or not Count(position).above(play.card)
    return _equals(simulation, play)[0] if is_clearer else play
