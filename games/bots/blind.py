"""Whether to bid without looking."""

from statistics import NormalDist

from games.bots.bidding import contract_points
from games.bots.outlook import fair_share, loses_if_made, set_loses_game
from games.bots.position import Position
from games.engine import LOOK, NIL, Action, Bid
from games.engine.scoring import TRICK_POINTS

_NIL_CHANCE_BY_CARDS_PASSED = (0.2, 0.5, 0.7, 0.8, 0.85)
_SIDE_SPREAD = 2.0  # of the tricks that two unseen hands take
_LONG_SHOT = 0.1  # with less chance than this, it is better to look and play for a set
FAR_BEHIND = 100
_APPETITE = 0.1  # the average score that a side will give up for a big swing, for each point that it is behind


def blind_bid_or_look(position: Position) -> Action:
    if position.rules.fixed_hands or _deficit(position) < FAR_BEHIND:
        return LOOK
    paying = [bid for bid in position.legal_bids if is_within_reach(position, bid) and _pays(position, bid)]
    return min(paying, key=lambda bid: loses_if_made(position, bid)) if paying else LOOK


def is_within_reach(position: Position, blind: Bid) -> bool:
    return blind.nil or _contract_chance(position, blind) >= _LONG_SHOT


def _contract_chance(position: Position, blind: Bid) -> float:
    return 1 - NormalDist(2 * fair_share(position.rules), _SIDE_SPREAD).cdf(blind.tricks - 0.5)


def _deficit(position: Position) -> int:
    totals = position.view.totals
    return max(totals) - totals[position.side]


def _pays(position: Position, bid: Bid) -> bool:
    """Either it scores about as well as a look, with a bigger swing, or it is the one way left to stay in the game."""
    rules = position.rules
    usual = Bid(round(fair_share(rules)))
    if bid.nil:
        no_better_than_nil = rules.blind_nil <= rules.nil and rules.blind_nil_pass <= rules.nil_pass
        if no_better_than_nil or any(map(position.bid_nil, position.partners)):
            return False
        chance = _NIL_CHANCE_BY_CARDS_PASSED[rules.blind_nil_pass]
        gain = rules.blind_nil * (2 * chance - 1) - TRICK_POINTS * usual.tricks
    else:
        chance = _contract_chance(position, bid)
        gain = chance * contract_points(position, bid, made=True) - TRICK_POINTS * 2 * usual.tricks
        gain += (1 - chance) * contract_points(position, bid, made=False)
    if gain + _APPETITE * _deficit(position) > 0 and not _failure_ends_game(position, bid):
        return True
    plain = Bid(round(2 * fair_share(rules))) if rules.bids_as_team else usual
    with_a_look = (plain, NIL) if rules.nil and not rules.blind_nil_pass else (plain,)
    return all(loses_if_made(position, other) for other in with_a_look) and not loses_if_made(position, bid)


def _failure_ends_game(position: Position, bid: Bid) -> bool:
    rules, view = position.rules, position.view
    if not bid.nil and set_loses_game(position):
        return True
    loss = -rules.blind_nil if bid.nil else contract_points(position, bid, made=False)
    return rules.floor is not None and view.totals[position.side] + loss <= rules.floor
