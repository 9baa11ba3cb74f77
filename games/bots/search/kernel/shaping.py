"""What changes a hand before the play: the cards passed around a nil, and the two-player draft."""

from games.bots.search.kernel.compiling import compiled, lowest
from games.bots.search.kernel.game import has, left_of, opening_leader
from games.bots.search.kernel.layout import DRAFTING, KEEP, PASSING, THREW, Array, State, Table


@compiled
def next_passer(table: Table, state: State) -> int:
    """Who passes the next card; -1 once all have been passed."""
    done, passed = 0, state.shaped
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        cards = table.blind_nil_pass if has(state.blind, seat) else table.nil_pass
        if cards and has(state.nil_bidders & ~done, seat):
            if passed < 2 * cards:
                return int(seat if passed < cards else lowest(table.mates[seat]))
            done, passed = done | table.mates[seat], passed - 2 * cards
    return -1


@compiled
def go_on_from_bidding(table: Table, state: State) -> None:
    """To the next card to pass, or else to the first lead."""
    passer = next_passer(table, state)
    if passer < 0 or table.side_of[passer] != table.side_of[state.to_act]:
        state.last[:] = 0  # only a partner saw those cards
    state.shaping, state.to_act = (0, opening_leader(table, state)) if passer < 0 else (PASSING, passer)


@compiled
def pass_card(table: Table, state: State, card: int) -> None:
    seat, suit, bit = state.to_act, card >> 6, card & 63
    state.held[seat, suit] ^= 1 << bit
    state.held[lowest(table.mates[seat]), suit] |= 1 << bit
    state.last[seat, suit] = 64 * THREW + bit
    state.shaped += 1
    go_on_from_bidding(table, state)


@compiled
def draw_card(table: Table, state: State, stock: Array, choice: int) -> None:
    """Keep the top card of the stock, or drop it and take the next."""
    top = 2 * state.shaped
    taken, dropped = (stock[top], stock[top + 1]) if choice == KEEP else (stock[top + 1], stock[top])
    state.held[state.to_act, taken >> 6] |= 1 << (taken & 63)
    state.held[table.players, dropped >> 6] |= 1 << (dropped & 63)
    state.to_act = left_of(table, state.to_act)
    state.shaping, state.shaped = (DRAFTING, state.shaped + 1) if top + 2 < len(stock) else (0, 0)
