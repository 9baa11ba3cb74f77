"""The state of the game: whether this hand may end it, who is likely to win it, and what a bag costs."""

from collections.abc import Sequence
from math import exp, sqrt

from games.bots.position import Position
from games.engine import Bid, Rules, contract_of, with_item
from games.engine.bidding import still_to_bid
from games.engine.ending import Outcome, judge, leader, sets_running, times_set
from games.engine.hand import Bids
from games.engine.rules import HAND_LIMIT
from games.engine.scoring import score_hand, tricks_of

LAST_SET = 200  # points: what a set that loses the game is taken to cost besides
_BOSTON_IN_SIGHT = 1 / 3  # of the tricks
_POINTS_A_TRICK = 9.0  # of a side in an average hand, for each trick of its fair share
_SWING = 0.95  # the scale of the logistic curve for one hand's margin, as a multiple of an average hand's points


def fair_share(rules: Rules) -> float:
    """The tricks of an average hand."""
    return rules.tricks_in_hand / rules.players


def outcome_if_made(position: Position, bid: Bid | None = None) -> Outcome | None:
    """How the game ends, if it does, should every bid that can still be made be made exactly.

    `bid` is one that this seat is thinking of. Seats that have yet to bid are given average hands.
    """
    rules, view = position.rules, position.view
    bids = _with_guesses(rules, with_item(view.bids, position.seat, bid)) if bid else view.bids
    tricks = list(view.tricks)
    for side in range(rules.sides):
        needs = contract_of(rules, bids, side) if bid else position.needs(side)
        if needs <= position.tricks_left:
            tricks[max(rules.seats_of(side), key=lambda seat: (bids[seat] or Bid()).tricks)] += needs
    return judge(rules, (*view.sheet, score_hand(rules, bids, tuple(tricks), view.totals, view.bags)))


def wins_if_made(position: Position, bid: Bid | None = None) -> bool:
    outcome = outcome_if_made(position, bid)
    return outcome is not None and outcome.winner == position.side


def loses_if_made(position: Position, bid: Bid | None = None) -> bool:
    outcome = outcome_if_made(position, bid)
    return outcome is not None and outcome.winner not in (position.side, None)


def _with_guesses(rules: Rules, bids: Bids) -> Bids:
    average = Bid(int(fair_share(rules)))
    return tuple(average if still_to_bid(rules, bids, seat) else bid for seat, bid in enumerate(bids))


def chance_of_winning(position: Position, totals: Sequence[int]) -> float:
    """For this seat's side, if this hand leaves these totals. Bags and sets are left out."""
    rules, top = position.rules, max(totals)
    a_hand = _POINTS_A_TRICK * rules.tricks_in_hand / rules.sides
    hands_left = (rules.fixed_hands or rules.max_hands or HAND_LIMIT) - len(position.view.sheet) - 1
    if not rules.fixed_hands:
        is_over = top >= rules.target or (rules.floor is not None and min(totals) <= rules.floor)
        hands_left = 0 if is_over else min(hands_left, max(1, round((rules.target - top) / a_hand + 0.4)))
    if hands_left <= 0 and (ahead := leader(totals)) is not None:
        return float(ahead == position.side)
    scale = _SWING * a_hand * sqrt(max(1, hands_left))
    strengths = [exp((total - top) / scale) for total in totals]
    return strengths[position.side] / sum(strengths)


def set_loses_game(position: Position, side: int | None = None) -> bool:
    """For this seat's side, unless another is named."""
    rules, sheet = position.rules, position.view.sheet
    side = position.side if side is None else side
    return rules.max_sets == times_set(sheet, side) + 1 or rules.sets_in_a_row == sets_running(sheet, side) + 1


def boston_is_on(position: Position) -> bool:
    """Whether a Boston counts here, and one side has taken every trick for long enough to think of it."""
    rules, tricks = position.rules, position.view.tricks
    if not (rules.boston or rules.boston_wins) or sum(tricks) < _BOSTON_IN_SIGHT * rules.tricks_in_hand:
        return False
    return any(tricks_of(rules, tricks, side) == sum(tricks) for side in range(rules.sides))


def bag_cost(rules: Rules) -> float:
    """A bag's part of the penalty, less what it scores."""
    return (rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0) - rules.bag_value


def bags_to_spare(position: Position) -> int:
    """How many more bags this side can take in this hand without a penalty."""
    rules, view = position.rules, position.view
    if not rules.bag_limit:
        return position.tricks_left
    seats = rules.seats_of(position.side)
    counted = sum(view.tricks[seat] for seat in seats if position.helps_contract(seat))
    bags = max(0, counted - position.contract(position.side))
    if rules.failed_nil_tricks == "bags":
        bags += sum(view.tricks[seat] for seat in seats if position.bid_nil(seat))
    if not rules.fixed_hands:
        bags += view.bags[position.side]
    return rules.bag_limit - 1 - bags % rules.bag_limit


def bags_are_free(position: Position) -> bool:
    rules = position.rules
    if bag_cost(rules) <= 0 or not any(position.view.bids):
        return True
    if rules.bag_value < 0 or position.tricks_left - position.needs(position.side) > bags_to_spare(position):
        return False
    # No penalty can come in this hand, so bags matter only if they are carried into another.
    last_hand = rules.max_hands is not None and len(position.view.sheet) + 1 >= rules.max_hands
    return bool(rules.fixed_hands) or last_hand or outcome_if_made(position) is not None
