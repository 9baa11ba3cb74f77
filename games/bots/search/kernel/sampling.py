"""Deals that fit what a seat has seen, and how well each explains the others' bids and plays."""

from math import log

import numpy as np

from games.bots.search.kernel.bid_policy import rate_bids
from games.bots.search.kernel.card_policy import list_cards, rate_cards
from games.bots.search.kernel.compiling import compiled
from games.bots.search.kernel.game import has, play
from games.bots.search.kernel.layout import CLUB_FLOOR, TRUMPS, Array, Net, Options, State, Table
from games.bots.search.kernel.playouts import to_probabilities

# People and other bots are not our policy, so its opinions of their choices are softened.
_BID_SHARPNESS = 0.45
_ESTIMATE_SHARPNESS = 5.0
_CARD_SHARPNESS = 0.7
_ANY_CARD = 0.15  # the share of plays that are taken to be made at random
_MOST_REPAIRS = 200_000
# A drafter ends up with 80% of the good cards that they draw, and 30% of the others. This is the log of the odds ratio.
_DRAFT_ODDS, _DRAFT_STEPS, _KING = 2.2, 300, 11


@compiled
def _swap(world: State, cards: Array, holders: Array, one: int, other: int) -> None:
    for card in cards[one], cards[other]:
        world.held[holders[one], card >> 6] ^= 1 << (card & 63)
        world.held[holders[other], card >> 6] ^= 1 << (card & 63)
    cards[one], cards[other] = cards[other], cards[one]


@compiled
def _misfit(void: Array, holder: int, card: int) -> int:
    return int(has(void[holder], card >> 6) | (card < void[holder] >> CLUB_FLOOR))


@compiled
def _may_swap(cards: Array, holders: Array, void: Array, one: int, other: int) -> bool:
    first, second = holders[one], holders[other]
    return not (first == second or _misfit(void, first, cards[other]) or _misfit(void, second, cards[one]))


@compiled
def deal_unseen(world: State, cards: Array, holders: Array, void: Array) -> None:
    """Shuffle, give `cards[i]` to `holders[i]`, then swap until nobody holds a suit that they have shown out of."""
    np.random.shuffle(cards)
    misfits = 0
    for index in range(len(cards)):
        world.held[holders[index], cards[index] >> 6] |= 1 << (cards[index] & 63)
        misfits += _misfit(void, holders[index], cards[index])
    for _ in range(_MOST_REPAIRS):
        if not misfits:
            return
        one, other = np.random.randint(len(cards)), np.random.randint(len(cards))
        before = _misfit(void, holders[one], cards[one]) + _misfit(void, holders[other], cards[other])
        after = _misfit(void, holders[one], cards[other]) + _misfit(void, holders[other], cards[one])
        if after <= before:
            _swap(world, cards, holders, one, other)
            misfits += after - before
    raise ValueError("No deal fits what this seat has seen")


@compiled
def _draft_fit(table: Table, holder: int, card: int) -> float:
    is_good = card >> 6 == TRUMPS or (card & 63) >> 1 >= _KING
    return _DRAFT_ODDS if table.players == 2 and holder < 2 and is_good else 0.0


@compiled
def _draft_gain(table: Table, cards: Array, holders: Array, one: int, other: int) -> float:
    before = _draft_fit(table, holders[one], cards[one]) + _draft_fit(table, holders[other], cards[other])
    return _draft_fit(table, holders[one], cards[other]) + _draft_fit(table, holders[other], cards[one]) - before


@compiled
def draft(table: Table, world: State, cards: Array, holders: Array, void: Array) -> None:
    """Two players chose their cards, so Metropolis swaps move good ones out of the discards."""
    for _ in range(_DRAFT_STEPS if table.players == 2 and len(cards) else 0):
        one, other = np.random.randint(len(cards)), np.random.randint(len(cards))
        if _may_swap(cards, holders, void, one, other):
            gain = _draft_gain(table, cards, holders, one, other)
            if log(1 - np.random.random()) <= gain:
                _swap(world, cards, holders, one, other)


@compiled
def bid_fit(table: Table, world: State, seat: int, net: Net, options: Options) -> float:
    """The log of the chance that this hand would make its bid and not one of the nearest others."""
    if table.as_team and not has(world.nil_bidders, seat):
        return _estimate_fit(table, world, seat, net, options)
    bid = world.bids[seat]
    options.choices[0], options.count = bid, 1
    for other in range(bid + 2 if bid else 3):
        if other != bid and (other == 0 or other >= bid - 1):
            options.choices[options.count] = other
            options.count += 1
    rate_bids(table, world, seat, net, options)
    to_probabilities(options, _BID_SHARPNESS)
    return log(options.ratings[0] + 1e-4)


@compiled
def _estimate_fit(table: Table, world: State, seat: int, net: Net, options: Options) -> float:
    """By how far the estimate is from what the policy would bid. The tails are heavy, as people misjudge and boast."""
    least = int(table.nil > 0)
    options.count = 2 * table.tricks // table.players + 4 - least
    for index in range(options.count):
        options.choices[index] = least + index
    rate_bids(table, world, seat, net, options)
    to_probabilities(options, 1.0)
    miss = -float(world.said[seat])
    for index in range(options.count):
        miss += options.ratings[index] * options.choices[index]
    return -_ESTIMATE_SHARPNESS * log(1 + miss * miss / 3)


@compiled
def mix(
    table: Table,
    world: State,
    cards: Array,
    holders: Array,
    void: Array,
    fits: Array,
    steps: int,
    net: Net,
    options: Options,
) -> None:
    """Metropolis swaps, which favour hands that suit their bids. `fits` has each seat's `bid_fit`, or 1 for none."""
    for _ in range(steps if len(cards) else 0):
        one, other = np.random.randint(len(cards)), np.random.randint(len(cards))
        first, second = holders[one], holders[other]
        if not _may_swap(cards, holders, void, one, other):
            continue
        gain = _draft_gain(table, cards, holders, one, other)
        _swap(world, cards, holders, one, other)
        first_fit = bid_fit(table, world, first, net, options) if fits[first] < 1 else 1.0
        second_fit = bid_fit(table, world, second, net, options) if fits[second] < 1 else 1.0
        if log(1 - np.random.random()) <= gain + first_fit + second_fit - fits[first] - fits[second]:
            fits[first], fits[second] = first_fit, second_fit
        else:
            _swap(world, cards, holders, one, other)


@compiled
def replay(table: Table, world: State, plays: Array, watched: int, net: Net, options: Options) -> float:
    """Play the hand up to the present. Returns how likely the policy finds the plays of the seats in `watched`."""
    likelihood = 1.0
    for card in plays:
        if has(watched, world.to_act):
            list_cards(table, world, options)
            if options.count > 1:
                rate_cards(table, world, net, options)
                to_probabilities(options, _CARD_SHARPNESS)
                likelihood *= (1 - _ANY_CARD) * options.ratings[listed_as(options, card)] + _ANY_CARD / options.count
        play(table, world, card)
    return likelihood


@compiled
def listed_as(options: Options, card: int) -> int:
    """The index of the listed card that stands for this one: the nearest at or below it."""
    index = 0
    while index + 1 < options.count and options.choices[index + 1] <= card:
        index += 1
    return index
