"""Finishing a hand with every seat following the policies."""

from math import exp

from games.bots.search.kernel.bid_policy import list_bids, rate_bids
from games.bots.search.kernel.card_policy import list_cards, rate_cards
from games.bots.search.kernel.compiling import compiled
from games.bots.search.kernel.game import exchange_cards, place_bid, play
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
        if state.bids[seat] == NOT_YET:
            list_bids(table, state, seat, options)
            rate_bids(table, state, seat, net, options)
            place_bid(table, state, seat, options.choices[favourite(options)], False)
    exchange_cards(table, state)


@compiled
def finish_play(table: Table, state: State, net: Net, options: Options) -> None:
    while state.tricks_left:
        list_cards(table, state, options)
        if options.count > 1:
            rate_cards(table, state, net, options)
        play(table, state, options.choices[favourite(options)])
