"""Parts of the released search kernel that no search uses: a rough passing, and weighing whole deals."""

from math import exp, log

import numpy as np

from games.bots.search.kernel.card_policy import list_cards, rate_cards
from games.bots.search.kernel.compiling import compiled, highest, lowest
from games.bots.search.kernel.game import has, play
from games.bots.search.kernel.layout import SUITS, TRUMPS, Array, Net, Options, State, Table
from games.bots.search.kernel.learning.choices import play_examples
from games.bots.search.kernel.learning.gradients import add_gradients
from games.bots.search.kernel.playouts import favourite
from games.bots.search.kernel.reading import read_bid
from games.bots.search.kernel.sampling import listed_as, may_swap, swap


@compiled
def exchange_cards(table: Table, state: State) -> None:
    """A rough passing, for weighing a nil: the bidder's highest cards go, and the partner's lowest come back."""
    done = 0
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        cards = table.blind_nil_pass if has(state.blind, seat) else table.nil_pass
        if cards and has(state.nil_bidders & ~done, seat):
            done |= table.mates[seat]
            partner = lowest(table.mates[seat])
            for _ in range(cards):
                _pass_one(state, seat, partner, False)
            for _ in range(cards):
                _pass_one(state, partner, seat, True)


@compiled
def _pass_one(state: State, giver: int, receiver: int, back: bool) -> None:
    best, chosen = -1000, 0
    for suit in range(SUITS):
        cards = state.held[giver, suit]
        if cards:
            # A suit is as dangerous as its lowest card, and trumps cannot be thrown away.
            danger = lowest(cards) + highest(cards) + 20 * (suit == TRUMPS)
            urge = -lowest(cards) - 40 * (suit == TRUMPS) if back else danger
            if urge > best:
                best, chosen = urge, suit
    cards = state.held[giver, chosen]
    bit = 1 << (lowest(cards) if back else highest(cards))
    state.held[giver, chosen] ^= bit
    state.held[receiver, chosen] |= bit


@compiled
def to_probabilities(options: Options, sharpness: float) -> None:
    top, total = options.ratings[favourite(options)], 0.0
    for index in range(options.count):
        options.ratings[index] = exp(sharpness * (options.ratings[index] - top))
        total += options.ratings[index]
    for index in range(options.count):
        options.ratings[index] /= total


@compiled
def bid_fit(table: Table, world: State, seat: int, net: Net, options: Options) -> float:
    return read_bid(table, world, seat, net)


@compiled
def mix(
    table: Table, world: State, cards: Array, holders: Array, void: Array, fits: Array, steps: int, net: Net,
    options: Options,
) -> None:  # fmt: skip
    """Metropolis swaps, which favour hands that suit their bids. `fits` has each seat's `bid_fit`, or 1 for none."""
    for _ in range(steps if len(cards) else 0):
        one, other = np.random.randint(len(cards)), np.random.randint(len(cards))
        first, second = holders[one], holders[other]
        if may_swap(cards, holders, void, one, other):
            swap(world, cards, holders, one, other)
            first_fit = read_bid(table, world, first, net) if fits[first] < 1 else 1.0
            second_fit = read_bid(table, world, second, net) if fits[second] < 1 else 1.0
            if log(1 - np.random.random()) <= first_fit + second_fit - fits[first] - fits[second]:
                fits[first], fits[second] = first_fit, second_fit
            else:
                swap(world, cards, holders, one, other)


@compiled
def replay(table: Table, world: State, plays: Array, watched: int, net: Net, options: Options) -> float:
    """Play the hand up to the present. Returns how likely the policy finds the plays of the seats in `watched`."""
    likelihood = 1.0
    for card in plays:
        if has(watched, world.to_act):
            list_cards(table, world, options)
            rate_cards(table, world, net, options)
            to_probabilities(options, 0.25)
            likelihood *= 0.85 * options.ratings[listed_as(options, card)] + 0.15 / options.count
        play(table, world, card)
    return likelihood


def self_play(
    table: Table, fresh: State, cards: Array, holders: Array, nets: Array, gradients: Array, nil_urge: float,
    heat: float,
) -> float:  # fmt: skip
    """Play one hand, adding to `gradients`, which are of `layout.GRADIENT`. Returns side 0's points."""
    examples, points = play_examples(table, fresh, cards, holders, nets, nil_urge, heat)
    add_gradients(nets, gradients, examples)
    return float(points)
