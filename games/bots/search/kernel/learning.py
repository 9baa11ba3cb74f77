"""Self-play: the gradient that makes the policies prefer what turned out better.

At a decision, every choice is played out on the true deal. The policy sees none of the other hands, so what it learns
is the best choice on average over them.
"""

from math import log

import numpy as np

from games.bots.search.kernel.bid_policy import bid_features, hand_features, list_bids, rate_bids
from games.bots.search.kernel.card_policy import card_features, list_cards, rate_cards, situation
from games.bots.search.kernel.compiling import compiled, entry_point
from games.bots.search.kernel.game import exchange_cards, has, legal_bids, place_bid, play
from games.bots.search.kernel.layout import (
    HIDDEN,
    MOST_OPTIONS,
    NOT_YET,
    OPTIONS,
    OUTPUT_ROW,
    SEATS,
    STATE,
    Array,
    Net,
    Options,
    State,
    Table,
)
from games.bots.search.kernel.outcome import hand_score, margin
from games.bots.search.kernel.playouts import favourite, finish_bidding, finish_play, to_probabilities
from games.bots.search.kernel.sampling import deal_unseen, draft

# In points. A policy settles where a choice that is this much worse is made 1/e as often.
_BID_TEMPERATURE, _CARD_TEMPERATURE = 3.0, 1.2
_UNLIKELY = 0.004  # a choice that is less likely is not worth a playout
_NIL_PULL = 0.03  # but nil is tried on any weak hand, and learnt from as if it were this likely
_UNTRIED = -1e9


@compiled
def _add_gradient(net: Net, gradient: Net, features: tuple[int, ...], amount: float, hidden: Array) -> None:
    hidden[:] = 0
    for row in features:
        for unit in range(HIDDEN):
            hidden[unit] += net.rows[row, unit]
    for unit in range(HIDDEN):
        gradient.rows[OUTPUT_ROW, unit] += amount * max(hidden[unit], 0)
        hidden[unit] = amount * net.rows[OUTPUT_ROW, unit] if hidden[unit] > 0 else 0
    for row in features:
        for unit in range(HIDDEN):
            gradient.rows[row, unit] += hidden[unit]


@compiled
def _to_gradients(options: Options, values: Array, temperature: float) -> None:
    """Turn each tried choice's value into its rating's gradient, for the expected value plus a bonus for variety."""
    mean, weight = 0.0, 0.0
    for index in range(options.count):
        chance = options.ratings[index]
        if values[index] != _UNTRIED:
            values[index] -= temperature * log(chance + 1e-30)
            mean, weight = mean + chance * values[index], weight + chance
    for index in range(options.count):
        chance = options.ratings[index]
        pull = chance if chance >= _UNLIKELY else _NIL_PULL
        values[index] = pull * (values[index] - mean / weight) if values[index] != _UNTRIED else 0.0
    # They must add up to nothing, or all the ratings drift together until the hidden units stop telling hands apart.
    drift = values[: options.count].sum()
    for index in range(options.count):
        values[index] -= drift * options.ratings[index]


@compiled
def _draw(options: Options) -> int:
    """Mostly the favourite, as in real play; sometimes by the policy's own odds."""
    if np.random.random() < 0.6:
        return int(options.choices[favourite(options)])
    left, index = np.random.random() - options.ratings[0], 0
    while left > 0 and index + 1 < options.count:
        index += 1
        left -= options.ratings[index]
    return int(options.choices[index])


@entry_point
def self_play(
    table: Table,
    fresh: State,
    cards: Array,
    holders: Array,
    nets: Array,
    gradients: Array,
    nil_urge: float,
    heat: float,
) -> float:
    """Play one hand, adding to the gradients of the bid net and the card net. Returns side 0's points.

    A policy that cannot yet play a nil would learn never to bid one, and then never to play one. So `nil_urge` turns
    some low bids into nils, and `heat` multiplies the temperatures, which keeps poor choices being tried.
    """
    work, lists = np.zeros(2, STATE), np.zeros(2, OPTIONS)
    values, hidden = np.zeros(MOST_OPTIONS), np.zeros(HIDDEN, np.float32)
    work[0] = fresh
    state, trial, options, spare = work[0], work[1], lists[0], lists[1]
    no_voids = np.zeros(SEATS + 1, np.int64)
    deal_unseen(state, cards, holders, no_voids)
    draft(table, state, cards, holders, no_voids)

    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        if state.bids[seat] != NOT_YET:
            continue
        list_bids(table, state, seat, options)
        rate_bids(table, state, seat, nets[0], options)
        to_probabilities(options, 1.0)
        bid = _draw(options)
        values[:] = _UNTRIED
        for index in range(options.count):
            if options.ratings[index] >= _UNLIKELY or (options.choices[index] == 0 and bid <= 2):
                work[1] = state
                place_bid(table, trial, seat, options.choices[index], False)
                finish_bidding(table, trial, nets[0], spare)
                finish_play(table, trial, nets[1], spare)
                values[index] = margin(table, trial, table.side_of[seat])
        _to_gradients(options, values, heat * _BID_TEMPERATURE)
        hand = hand_features(table, state, seat)
        for index in range(options.count):
            _add_gradient(nets[0], gradients[0], hand + bid_features(options.choices[index]), values[index], hidden)
        if bid <= 2 and has(legal_bids(table, state, seat), 0) and np.random.random() < nil_urge / max(bid * bid, 1):
            bid = 0
        place_bid(table, state, seat, bid, False)
    exchange_cards(table, state)

    while state.tricks_left:
        list_cards(table, state, options)
        rate_cards(table, state, nets[1], options)
        to_probabilities(options, 1.0)
        if options.ratings[favourite(options)] < 1 - _UNLIKELY:
            values[:] = _UNTRIED
            for index in range(options.count):
                if options.ratings[index] >= _UNLIKELY:
                    work[1] = state
                    play(table, trial, options.choices[index])
                    finish_play(table, trial, nets[1], spare)
                    values[index] = margin(table, trial, table.side_of[state.to_act])
            _to_gradients(options, values, heat * _CARD_TEMPERATURE)
            shared = situation(table, state)
            for index in range(options.count):
                if values[index]:
                    features = shared + card_features(table, state, options.choices[index])
                    _add_gradient(nets[1], gradients[1], features, values[index], hidden)
        play(table, state, _draw(options))
    return float(hand_score(table, state, 0)[0])


@entry_point
def seed_self_play(seed: int) -> None:
    np.random.seed(seed)
