"""What a finished hand is worth: in points, and as a chance of winning the game."""

from math import exp, sqrt

from games.bots.search.kernel.compiling import compiled, count
from games.bots.search.kernel.game import has
from games.bots.search.kernel.layout import AS_BAGS, NEVER, Array, State, Table

_GAIN, _SPREAD, _BAGS = range(3)  # of `table.usual`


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
    points += table.boston if taken == table.tricks else 0
    if table.bids_itself:
        return points + 10 * taken, 0, False
    is_ten = table.ten_for_200 and contract >= 10
    if state.owed[side] > 0:
        lost = table.ten_set_points if is_ten and table.ten_set_points != NEVER else table.set_penalty * contract
        return points - doubled * lost, bags, True
    bags -= state.owed[side]
    return points + doubled * (table.ten_points if is_ten else 10 * contract) + bags * table.bag_value, bags, False


@compiled
def _tricks_of(table: Table, state: State, side: int) -> int:
    taken = 0
    for seat in range(side, table.players, table.sides):
        taken += state.taken[seat]
    return taken


@compiled
def margin(table: Table, state: State, side: int) -> float:
    """Points over the average rival's, with each bag charged its share of the penalty."""
    result = 0.0
    for other in range(table.sides):
        points, bags, _was_set = hand_score(table, state, other)
        is_free = has(table.free_bags, other) or not table.bag_limit
        worth = points - (0.0 if is_free else bags * table.bag_penalty / table.bag_limit)
        result += worth if other == side else -worth / (table.sides - 1)
    return result


@compiled
def win_chance(table: Table, state: State, side: int, scratch: Array) -> float:
    """Exact if the hand ends the game, with a draw as a half. `scratch` has three rows, with room for each side."""
    totals, bags, sets = scratch[0], scratch[1], scratch[2]
    top, bottom = -NEVER, NEVER
    knocked_out, on_the_brink = 0, 0  # masks of sides
    for other in range(table.sides):
        taken = _tricks_of(table, state, other)
        if table.boston_wins and taken == table.tricks:
            return 1.0 if other == side else 0.0
        points, new_bags, was_set = hand_score(table, state, other)
        carried = table.bags[other] + new_bags
        penalties = carried // table.bag_limit if table.bag_limit else 0
        bags[other] = carried - penalties * table.bag_limit
        if penalties and table.bags_reset:
            penalties, bags[other] = 1, 0
        total = totals[other] = table.totals[other] + points - penalties * table.bag_penalty
        sets[other] = table.sets[other] + was_set
        top, bottom = max(top, total), min(bottom, total)
        running = table.sets_running[other] + 1 if was_set else 0
        if sets[other] >= table.max_sets or running >= table.sets_in_a_row or taken < table.first_hand_least:
            knocked_out |= 1 << other
        on_the_brink |= (running + 1 == table.sets_in_a_row) << other

    if count(knocked_out) == 1:
        return 0.0 if has(knocked_out, side) else 1.0
    if knocked_out or top >= table.target or bottom <= table.floor or table.hands_left <= 1:
        level = 0
        for other in range(table.sides):
            level += totals[other] == top
        return 1.0 / level if totals[side] == top else 0.0
    return _chance_in_hands_to_come(table, side, top, on_the_brink, scratch)


@compiled
def hands_to_come(table: Table, top: int) -> float:
    by_score = (table.target - top) / table.usual[_GAIN] + 0.3
    return float(min(max(by_score, 1.0), max(table.hands_left - 1, 0), 30))


@compiled
def expected_penalty(table: Table, bags: float, hands: float) -> float:
    """What the bags in hand are likely to cost before the game is over."""
    if not table.bag_limit or table.is_fixed:
        return 0.0
    coming = hands * table.usual[_BAGS] / 100
    spread = 0.2 + 0.7 * sqrt(coming)
    penalties, limit = 0.0, table.bag_limit - 0.5
    while limit < bags + coming + 5 * spread:
        penalties += 1 / (1 + exp((limit - bags - coming) / spread))
        limit += table.bag_limit
    return float(table.bag_penalty * penalties)


@compiled
def _chance_in_hands_to_come(table: Table, side: int, top: int, on_the_brink: int, scratch: Array) -> float:
    totals, bags, sets = scratch[0], scratch[1], scratch[2]
    hands = hands_to_come(table, top)
    scale = table.usual[_SPREAD] * sqrt(hands)
    own, everyone = 0.0, 0.0
    for other in range(table.sides):
        prospects = totals[other] - top - expected_penalty(table, bags[other], hands)
        if table.max_sets - sets[other] == 1:
            prospects -= 0.12 * hands * scale  # one more set loses the game
        elif has(on_the_brink, other):
            prospects -= 0.25 * scale  # so does a set in the very next hand
        strength = exp(max(prospects / scale, -500.0))
        everyone += strength
        own += strength if other == side else 0.0
    return own / everyone
