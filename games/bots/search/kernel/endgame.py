"""The end of a playout: the last tricks solved with every card in view, and what the result is worth.

Good players get those tricks nearly right, and the policy does not. Alpha-beta needs two sides, and few seats.
"""

import numpy as np

from games.bots.search.kernel.compiling import blank, compiled, count, inlined, lowest, overwrite
from games.bots.search.kernel.game import beats, left_of, slot_for, win_tricks
from games.bots.search.kernel.layout import SEATS, STATE, SUITS, TRUMPS, Array, State, Table
from games.bots.search.kernel.outcome import margin, win_chance

SOLVED_TRICKS, MOST_SEATS = 3, 4
_POINT = 1e-5  # of a win: the bot keeps playing for points where the game is already decided
_SLOTS = 512

# A card has a place, of four for each seat. `live` and `moves` are masks of places, and `won` has a byte for each seat.
_NODE = np.dtype(
    [
        *((name, "i8") for name in ("live", "seat", "in_trick", "led", "best", "best_seat", "broken", "won")),
        *((name, "i8") for name in ("moves", "best_won")),
        *((name, "f8") for name in ("alpha", "beta", "value")),
    ]
)
_PLACES = np.dtype([("cards", "i8", (4 * MOST_SEATS,)), ("of_suit", "i8", (SUITS,))])

# For one table and side: the results that have been valued, and room to value another.
VALUES = np.dtype([("keys", "i8", (_SLOTS,)), ("worths", "f8", (_SLOTS,)), ("scratch", "i8", (3, SEATS))])


@compiled
def worth(table: Table, state: State, side: int, values: Array) -> float:
    return win_chance(table, state, side, values.scratch) + _POINT * margin(table, state, side)


@compiled
def blank_nodes() -> Array:
    return np.zeros(SOLVED_TRICKS * MOST_SEATS + 1, _NODE)


@compiled
def _end_with(table: Table, state: State, won: int) -> None:
    for seat in range(table.players):
        if won >> 8 * seat & 255:
            win_tricks(table, state, seat, won >> 8 * seat & 255)


@compiled
def _worth_of(table: Table, state: State, side: int, start: int, won: int, values: Array) -> float:
    """`start` tells the tricks so far, in the same bytes as `won`, and above them the bids."""
    slot = slot_for(start + won, _SLOTS)
    if values.keys[slot] != start + won:
        end = blank(STATE)
        overwrite(end, state)
        _end_with(table, end, won)
        values.keys[slot], values.worths[slot] = start + won, worth(table, end, side, values)
    return float(values.worths[slot])


@inlined
def _with_last_trick(table: Table, node: Array, places: Array) -> int:
    """`node.won`, and the trick that nobody has a choice in."""
    seat, winner, best = node.seat, node.seat, places.cards[lowest(node.live & 15 << 4 * node.seat)]
    for _ in range(table.players - 1):
        seat = left_of(table, seat)
        card = places.cards[lowest(node.live & 15 << 4 * seat)]
        winner, best = (seat, card) if beats(card, best) else (winner, best)
    return int(node.won + (1 << 8 * winner))


@inlined
def _open(table: Table, node: Array, places: Array, side: int) -> None:
    own = node.live & 15 << 4 * node.seat
    if node.in_trick:
        node.moves = own & places.of_suit[node.led] or own
    else:
        node.moves = own if node.broken else own & ~places.of_suit[TRUMPS] or own
    node.value = -np.inf if table.side_of[node.seat] == side else np.inf


@inlined
def _follow(table: Table, node: Array, place: int, card: int, child: Array) -> None:
    overwrite(child, node)
    child.live ^= 1 << place
    if not node.in_trick:
        child.led = card >> 6
    child.broken |= card >> 6 == TRUMPS and child.led != TRUMPS
    if not node.in_trick or beats(card, node.best):
        child.best, child.best_seat = card, node.seat
    child.in_trick, child.seat = node.in_trick + 1, left_of(table, node.seat)
    if child.in_trick == table.players:
        child.in_trick, child.seat = 0, child.best_seat
        child.won += 1 << 8 * child.best_seat


@compiled
def solve(table: Table, state: State, side: int, nodes: Array, values: Array) -> None:
    """Give each seat the tricks that it takes if both sides play their best. The cards are left where they are."""
    places, node, start = blank(_PLACES), nodes[0], state.blind << 56
    node.live = 0
    for seat in range(table.players):
        place = 4 * seat
        start += (state.taken[seat] << 8 * seat) + ((state.bids[seat] & 31) << 32 + 5 * seat)
        for suit in range(SUITS):
            cards = state.held[seat, suit]
            while cards:
                places.cards[place] = suit << 6 | lowest(cards)
                places.of_suit[suit] |= 1 << place
                node.live |= 1 << place
                place, cards = place + 1, cards & cards - 1
    node.seat, node.in_trick, node.led, node.won = state.to_act, state.in_trick, state.led, 0
    node.best, node.best_seat, node.broken = state.best, state.best_seat, state.broken | table.may_lead_trumps
    node.alpha, node.beta = -np.inf, np.inf
    _open(table, node, places, side)

    depth = 0
    while depth or node.moves:
        if node.moves and node.alpha < node.beta:
            place, child = lowest(node.moves), nodes[depth + 1]
            node.moves ^= 1 << place
            _follow(table, node, place, places.cards[place], child)
            if child.in_trick or count(child.live) > table.players:
                _open(table, child, places, side)
                depth, node = depth + 1, child
                continue
            won = _with_last_trick(table, child, places) if child.live else child.won
            value = _worth_of(table, state, side, start, won, values)
        else:
            value, won = node.value, node.best_won
            depth, node = depth - 1, nodes[depth - 1]
        if table.side_of[node.seat] == side:
            if value > node.value:
                node.value, node.best_won, node.alpha = value, won, max(node.alpha, value)
        elif value < node.value:
            node.value, node.best_won, node.beta = value, won, min(node.beta, value)
    _end_with(table, state, node.best_won)
