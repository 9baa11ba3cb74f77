"""What a finished hand is worth: in points, and as a chance of winning the game."""

from math import exp, sqrt

from games.bots.search.kernel.compiling import compiled
from games.bots.search.kernel.game import has
from games.bots.search.kernel.layout import AS_BAGS, NEVER, Array, State, Table

# Of a side in an average hand, for each trick of its fair share.
_POINTS_A_TRICK = 9.0
_BAGS_A_TRICK = 0.16
_SWING = 0.95  # the scale of the logistic curve for one hand's margin, as a multiple of an average hand's points


@compiled
def hand_score(table: Table, state: State, side: int) -> tuple[int, int, bool]:
    """The side's points before any bag penalty, its new bags, and whether it was set."""
    points, contract, taken, bags, doubled = 0, 0, 0, 0, 1
    for seat in range(side, table.players, table.sides):
        taken += state.taken[seat]
        if has(state.nil_bidders, seat):
            value = table.blind_nil if has(state.blind, seat) else table.nil
            points += -value if state.taken[seat] else value
            bags += state.taken[seat] if table.failed_nil_tricks == AS_BAGS else 0
        elif state.bids[seat] > 0:
            contract += state.bids[seat]
            doubled += has(state.blind, seat)
    if table.bids_itself:
        return 10 * taken, 0, False
    if state.owed[side] > 0:
        return points - doubled * table.set_penalty * contract, bags, True
    bags -= state.owed[side]
    return points + doubled * (200 if table.ten_for_200 and contract >= 10 else 10 * contract) + bags, bags, False


@compiled
def margin(table: Table, state: State, side: int) -> float:
    """Points over the average rival's, with each bag charged its share of the penalty."""
    result = 0.0
    for other in range(table.sides):
        points, bags, _was_set = hand_score(table, state, other)
        worth = points - (0.0 if has(table.free_bags, other) else bags * table.bag_penalty / table.bag_limit)
        result += worth if other == side else -worth / (table.sides - 1)
    return result


@compiled
def win_chance(table: Table, state: State, side: int, scratch: Array) -> float:
    """Exact if the hand ends the game, with a draw as a half. `scratch` has three rows, with room for each side."""
    totals, bags, sets = scratch[0], scratch[1], scratch[2]
    top, bottom, set_out = -NEVER, NEVER, 0
    for other in range(table.sides):
        points, new_bags, was_set = hand_score(table, state, other)
        carried = table.bags[other] + new_bags
        penalties = carried // table.bag_limit if table.bag_limit else 0
        total = table.totals[other] + points - penalties * table.bag_penalty
        totals[other], bags[other] = total, carried - penalties * table.bag_limit
        sets[other] = table.sets[other] + was_set
        top, bottom = max(top, total), min(bottom, total)
        set_out += sets[other] >= table.max_sets

    if set_out == 1:
        return 1.0 if sets[side] < table.max_sets else 0.0
    if set_out or top >= table.target or bottom <= table.floor or table.hands_left <= 1:
        level = 0
        for other in range(table.sides):
            level += totals[other] == top
        return 1.0 / level if totals[side] == top else 0.0
    return _chance_in_hands_to_come(table, side, top, scratch)


@compiled
def hands_to_come(table: Table, top: int) -> float:
    by_score = (table.target - top) / (_POINTS_A_TRICK * table.tricks / table.sides) + 0.4
    return float(min(max(by_score, 1.0), max(table.hands_left - 1, 0), 30))


@compiled
def expected_penalty(table: Table, bags: float, hands: float) -> float:
    """What the bags in hand are likely to cost before the game is over."""
    if not table.bag_limit or table.is_fixed:
        return 0.0
    coming = hands * _BAGS_A_TRICK * table.tricks / table.sides
    spread = 0.2 + 0.7 * sqrt(coming)
    penalties, limit = 0.0, table.bag_limit - 0.5
    while limit < bags + coming + 5 * spread:
        penalties += 1 / (1 + exp((limit - bags - coming) / spread))
        limit += table.bag_limit
    return float(table.bag_penalty * penalties)


@compiled
def _chance_in_hands_to_come(table: Table, side: int, top: int, scratch: Array) -> float:
    totals, bags, sets = scratch[0], scratch[1], scratch[2]
    hands = hands_to_come(table, top)
    scale = _SWING * _POINTS_A_TRICK * table.tricks / table.sides * sqrt(hands)
    own, everyone = 0.0, 0.0
    for other in range(table.sides):
        prospects = totals[other] - top - expected_penalty(table, bags[other], hands)
        if table.max_sets - sets[other] == 1:
            prospects -= 0.12 * hands * scale  # one more set loses the game
        strength = exp(max(prospects / scale, -500.0))
        everyone += strength
        own += strength if other == side else 0.0
    return own / everyone
