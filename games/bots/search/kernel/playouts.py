"""Finishing a hand with every seat following the policies."""

from math import exp

from games.bots.search.kernel.bid_policy import list_bids, rate_bids
from games.bots.search.kernel.card_policy import list_cards, rate_cards
from games.bots.search.kernel.compiling import compiled, lowest
from games.bots.search.kernel.game import exchange_cards, legal_bids, opening_leader, place_bid, play
from games.bots.search.kernel.layout import NOT_YET, Net, Options, State, Table


@compiled
def favourite(options: Options) -> int:
    best = 0
    for index in range(1, options.count):
        if options.ratings[index] > options.ratings[best]:
            best = index
    return best


@compiled
def to_probabilities(options: Options, sharpness: float) -> None:
    top, total = options.ratings[favourite(options)], 0.0
    for index in range(options.count):
        options.ratings[index] = exp(sharpness * (options.ratings[index] - top))
        total += options.ratings[index]
    for index in range(options.count):
        options.ratings[index] /= total


@compiled
def finish_bidding(table: Table, state: State, net: Net, options: Options) -> None:
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        if state.bids[seat] == NOT_YET and state.said[seat] == NOT_YET:
            list_bids(table, state, seat, options)
            rate_bids(table, state, seat, net, options)
            bid = options.choices[favourite(options)]
            if table.as_team and (bid or not table.nil):
                state.said[seat] = bid
            else:
                place_bid(table, state, seat, bid, False)
    if table.as_team:
        _close_contracts(table, state)
    exchange_cards(table, state)
    state.to_act = opening_leader(table, state)


@compiled
def _close_contracts(table: Table, state: State) -> None:
    """Each pair bids what its estimates add up to, or as near to that as it may."""
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        if state.bids[seat] == NOT_YET:
            both = min(state.said[seat] + state.said[lowest(table.mates[seat])], table.tricks)
            place_bid(table, state, seat, max(both, lowest(legal_bids(table, state, seat))), False)


@compiled
def finish_play(table: Table, state: State, net: Net, options: Options) -> None:
    while state.tricks_left:
        list_cards(table, state, options)
        if options.count > 1:
            rate_cards(table, state, net, options)
        play(table, state, options.choices[favourite(options)])
