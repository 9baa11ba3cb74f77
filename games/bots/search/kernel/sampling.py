"""Deals that fit what a seat has seen, and how well each explains the others' bids and plays."""

from math import log

import numpy as np

from games.bots.search.kernel.compiling import compiled
from games.bots.search.kernel.game import has, play, slot_for
from games.bots.search.kernel.layout import (
    CLUB_FLOOR,
    REMEMBERED,
    SUITS,
    TRUMPS,
    Array,
    Net,
    Options,
    State,
    Table,
)
from games.bots.search.kernel.reading import note_clue, read_bid, read_suit, tells_of

_MOST_REPAIRS = 200_000
# A drafter ends up with 80% of the good cards that they draw, and 30% of the others. This is the log of the odds ratio.
_DRAFT_ODDS, _DRAFT_STEPS, _KING = 2.2, 300, 11


@compiled
def swap(world: State, cards: Array, holders: Array, one: int, other: int) -> None:
    for card in cards[one], cards[other]:
        world.held[holders[one], card >> 6] ^= 1 << (card & 63)
        world.held[holders[other], card >> 6] ^= 1 << (card & 63)
    cards[one], cards[other] = cards[other], cards[one]


@compiled
def _misfit(void: Array, holder: int, card: int) -> int:
    return int(has(void[holder], card >> 6) | (card < void[holder] >> CLUB_FLOOR))


@compiled
def may_swap(cards: Array, holders: Array, void: Array, one: int, other: int) -> bool:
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
            swap(world, cards, holders, one, other)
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
        if may_swap(cards, holders, void, one, other) and _accepts(_draft_gain(table, cards, holders, one, other)):
            swap(world, cards, holders, one, other)


@compiled
def gather_clues(table: Table, state: State, plays: Array, watched: int, clues: Array, reading: Array) -> None:
    """Play the hand up to the present, noting what the cards of the seats in `watched` tell."""
    for card in plays:
        seat = state.to_act
        for suit in range(SUITS if has(watched, seat) else 0):
            if tells_of(table, state, card, suit):
                note_clue(table, state, card, suit, clues[seat, suit, reading.clues[seat, suit]])
                reading.clues[seat, suit] += 1
        play(table, state, card)


@compiled
def _plays_fit(world: State, seat: int, clues: Array, reading: Array, net: Net) -> float:
    """A seat can hold few different sets of a suit's unseen cards, so the same ones keep coming back."""
    fit = 0.0
    for suit in range(SUITS):
        if reading.clues[seat, suit]:
            dealt = world.held[seat, suit]
            slot = slot_for(dealt, REMEMBERED)
            if reading.holdings[seat, suit, slot] != dealt + 1:
                reading.holdings[seat, suit, slot] = dealt + 1
                reading.fits[seat, suit, slot] = read_suit(clues[seat, suit], reading.clues[seat, suit], dealt, net)
            fit += reading.fits[seat, suit, slot]
    return fit


@compiled
def _propose(cards: Array, holders: Array, void: Array, in_a_ring: bool) -> tuple[int, int, int]:
    """Three places, each to take the next one's card. In a plain swap the last two are the same; if barred, all are."""
    luck = np.random.randint(1 << 60)
    one, two = (luck & 0xFFFFF) * len(cards) >> 20, (luck >> 20 & 0xFFFFF) * len(cards) >> 20
    three = (luck >> 40) * len(cards) >> 20 if in_a_ring else two
    first, second, third = holders[one], holders[two], holders[three]
    if first == second or _misfit(void, first, cards[two]) or _misfit(void, third, cards[one]):
        return 0, 0, 0
    if in_a_ring and (third in (first, second) or _misfit(void, second, cards[three])):
        return 0, 0, 0
    return one, two, three


@compiled
def walk(
    table: Table, world: State, cards: Array, holders: Array, void: Array, bidders: int, clues: Array, reading: Array,
    steps: int, bid_net: Net, card_net: Net,
) -> None:  # fmt: skip
    """Metropolis steps, which favour hands that suit their cards and, for the seats in `bidders`, their bids.

    In every other step three seats pass cards round, since voids can leave no way between two deals by swaps alone.
    A step has to pass the one test and then the other, so the dearer is often spared.
    """
    by_plays, by_bid = reading.by_plays, reading.by_bid
    for seat in range(table.players):
        by_plays[0, seat] = _plays_fit(world, seat, clues, reading, card_net)
        by_bid[0, seat] = read_bid(table, world, seat, bid_net) if has(bidders, seat) else 0.0
    for step in range(steps):
        one, two, three = _propose(cards, holders, void, step % 2 == 1)
        if one == two:
            continue
        seats, changed = (holders[one], holders[two], holders[three]), 2 + (three != two)
        gain = _draft_gain(table, cards, holders, one, two)
        swap(world, cards, holders, one, two)
        swap(world, cards, holders, two, three)
        for index in range(changed):
            by_plays[1, index] = _plays_fit(world, seats[index], clues, reading, card_net)
            gain += by_plays[1, index] - by_plays[0, seats[index]]
        if _accepts(gain):
            gain = 0.0
            for index in range(changed):
                by_bid[1, index] = read_bid(table, world, seats[index], bid_net) if has(bidders, seats[index]) else 0.0
                gain += by_bid[1, index] - by_bid[0, seats[index]]
            if _accepts(gain):
                for index in range(changed):
                    by_plays[0, seats[index]], by_bid[0, seats[index]] = by_plays[1, index], by_bid[1, index]
                continue
        swap(world, cards, holders, two, three)
        swap(world, cards, holders, one, two)


@compiled
def _accepts(gain: float) -> bool:
    return gain >= 0 or log(1 - np.random.random()) <= gain


@compiled
def listed_as(options: Options, card: int) -> int:
    """The index of the listed card that stands for this one: the nearest at or below it."""
    index = 0
    while index + 1 < options.count and options.choices[index + 1] <= card:
        index += 1
    return index
