"""Finishing a hand with every seat following the policies."""

from games.bots.search.kernel.bid_policy import list_bids, rate_bids
from games.bots.search.kernel.card_policy import list_cards, rate_cards, rate_draw
from games.bots.search.kernel.compiling import compiled, lowest
from games.bots.search.kernel.game import legal_bids, place_bid, play
from games.bots.search.kernel.layout import DRAFTING, NOT_YET, Array, Net, Options, State, Table
from games.bots.search.kernel.shaping import draw_card, go_on_from_bidding, pass_card


@compiled
def favourite(options: Options) -> int:
    best = 0
    for index in range(1, options.count):
        if options.ratings[index] > options.ratings[best]:
            best = index
    return best


@compiled
def finish_draft(table: Table, state: State, stock: Array, net: Net, options: Options) -> None:
    while state.shaping == DRAFTING:
        rate_draw(table, state, stock[2 * state.shaped], net, options)
        draw_card(table, state, stock, favourite(options))


@compiled
def next_bidder(table: Table, state: State) -> int:
    """The first seat that has neither bid nor given an estimate; -1 if there is none."""
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        if state.bids[seat] == NOT_YET and state.said[seat] == NOT_YET:
            return int(seat)
    return -1


@compiled
def speak(table: Table, state: State, seat: int, bid: int) -> None:
    """In team bidding, a number is an estimate."""
    if table.as_team and (bid or not table.nil):
        state.said[seat] = bid
    else:
        place_bid(table, state, seat, bid, False)


@compiled
def finish_bidding(table: Table, state: State, net: Net, options: Options) -> None:
    while next_bidder(table, state) >= 0:
        seat = next_bidder(table, state)
        list_bids(table, state, seat, options)
        rate_bids(table, state, seat, net, options)
        speak(table, state, seat, options.choices[favourite(options)])
    if table.as_team:
        _close_contracts(table, state)
    go_on_from_bidding(table, state)


@compiled
def _close_contracts(table: Table, state: State) -> None:
    """Each pair bids what its estimates add up to, or as near to that as it may."""
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        if state.bids[seat] == NOT_YET:
            both = min(state.said[seat] + state.said[lowest(table.mates[seat])], table.tricks)
            place_bid(table, state, seat, max(both, lowest(legal_bids(table, state, seat))), False)


@compiled
def use_card(table: Table, state: State, card: int) -> None:
    if state.shaping:
        pass_card(table, state, card)
    else:
        play(table, state, card)


@compiled
def finish_play(table: Table, state: State, net: Net, options: Options, but_for: int = 0) -> None:
    """With any passing that comes first, and up to the last `but_for` tricks."""
    while state.tricks_left > but_for:
        list_cards(table, state, options)
        if options.count > 1:
            rate_cards(table, state, net, options)
        use_card(table, state, options.choices[favourite(options)])
