"""Examples for the readers: what players of many kinds do with their cards.

Each player is the policy with habits of its own, drawn for the hand. So a reader learns what holds for most players,
and that any of them may do something odd.
"""

from math import log

import numpy as np

from games.bots.search.kernel.bid_policy import bid_features, bid_specialist, hand_features
from games.bots.search.kernel.card_features import unseen_in
from games.bots.search.kernel.compiling import blank, compiled, entry_point, highest, lowest, overwrite
from games.bots.search.kernel.game import has
from games.bots.search.kernel.layout import (
    CLUE,
    EXAMPLE,
    MOST_TRIED,
    NO_CARD,
    OPTIONS,
    READERS,
    STATE,
    SUITS,
    Array,
    Options,
    State,
    Table,
)
from games.bots.search.kernel.learning.choices import BID, CARD, begin, offer, take
from games.bots.search.kernel.learning.examples import note_common, note_own
from games.bots.search.kernel.playouts import favourite
from games.bots.search.kernel.reading import holding_features, note_clue, tells_of, winners_in

# The points by which a player favours each thing. The first two are the size of their whims.
_CARD_WHIM, _BID_WHIM, _CUSTOM, _WINNING, _HIGHER_BIDS, _NIL = range(6)
HABITS = np.array([(0.3, 6.0), (1.5, 6.0), (0.0, 9.0), (-2.0, 6.0), (-4.0, 4.0), (-20.0, 30.0)])  # least and most
_AROUND_NIL = 3.0  # multiplies those of a card
_ON_NIL = 0.15  # and this a whim, as even a beginner is careful on nil
_ANY_CHOICE, _OTHER_OF_EQUALS = 0.015, 0.3  # shares


@compiled
def _whim() -> float:
    return -log(1e-9 - log(1 - np.random.random()))


@compiled
def _equals_of(state: State, card: int) -> int:
    """A listed card, and those above it that come to the same thing."""
    suit, bit = card >> 6, card & 63
    winners = winners_in(state, suit)
    alike = state.held[state.to_act, suit] & (winners if has(winners, bit) else ~winners)
    return int(alike & -1 << bit & (2 << lowest(unseen_in(state, suit) & -1 << bit | 1 << 61)) - 1)


@compiled
def _habits_towards(table: Table, state: State, card: int, habits: Array) -> float:
    """Custom is the lowest or highest winner, the lowest loser while tricks are wanted, or else the highest."""
    seat, suit, bit = state.to_act, card >> 6, card & 63
    winners, top = winners_in(state, suit), highest(_equals_of(state, card))
    wins, is_master = has(winners, bit), not unseen_in(state, suit) >> top
    alike = state.held[seat, suit] & (winners if wins else ~winners)
    is_covering = state.nils & table.mates[seat] != 0
    wants_tricks = not has(state.nils, seat) and (is_covering or state.owed[table.side_of[seat]] > 0)
    is_lowest, is_highest = lowest(alike) == bit, highest(alike) == top
    if wins:
        is_usual = is_lowest or (is_highest and (is_master or is_covering or state.in_trick > 0))
    else:
        is_usual = is_lowest if wants_tricks else is_highest
    grabs = wins and not state.nils and (is_master or state.in_trick > 0)
    whim = habits[_CARD_WHIM] * _whim() * (_ON_NIL if has(state.nils, seat) else 1)
    liking = habits[_CUSTOM] * is_usual + habits[_WINNING] * grabs + whim
    return float(liking * (_AROUND_NIL if state.nils else 1))


@compiled
def _choose(table: Table, state: State, kind: int, habits: Array, options: Options) -> int:
    for index in range(options.count):
        choice = options.choices[index]
        if kind == BID:
            options.ratings[index] += habits[_HIGHER_BIDS] * choice if choice else habits[_NIL]
            options.ratings[index] += habits[_BID_WHIM] * _whim()
        elif kind == CARD:
            options.ratings[index] += _habits_towards(table, state, choice, habits)
    is_odd = np.random.random() < _ANY_CHOICE
    choice = options.choices[np.random.randint(options.count) if is_odd else favourite(options)]
    if kind == CARD and (np.random.random() < _OTHER_OF_EQUALS) == (state.in_trick > 0):
        return int(choice & ~63 | highest(_equals_of(state, choice)))
    return int(choice)


@compiled
def _note_bid(table: Table, state: State, made: int, options: Options, examples: Array, number: int) -> int:
    hand = hand_features(table, state, state.to_act)
    for index in range(options.count):
        example, bid = examples[number + index // MOST_TRIED], options.choices[index]
        note_common(example, hand[1:])
        note_own(example, READERS + bid_specialist(bid), bid_features(bid))
        example.points[example.tried] = bid == made
        example.tried += 1
    return int(number + (options.count + MOST_TRIED - 1) // MOST_TRIED)


@compiled
def _note_suit(clue: Array, own: int, may_pass: bool, examples: Array, number: int) -> int:
    """Each card of the holding, and playing none of them."""
    left = own
    while left or may_pass:
        bit = lowest(left) if left else NO_CARD
        may_pass, left = may_pass and left != 0, left & left - 1
        number += examples[number].tried == MOST_TRIED
        example = examples[number]
        note_common(example, clue.context)
        note_own(example, clue.specialist, holding_features(clue, own, bit))
        example.net, example.points[example.tried] = 1, bit == clue.played
        example.tried += 1
    return number + 1


@entry_point
def watch_examples(table: Table, fresh: State, cards: Array, holders: Array, nets: Array, habits: Array) -> Array:
    """Of one hand. `habits` has a row for each seat."""
    state, options, spare, clue = blank(STATE), blank(OPTIONS), blank(OPTIONS), blank(CLUE)
    examples, made = np.zeros(5 * len(cards), EXAMPLE), 0
    overwrite(state, fresh)
    begin(table, state, cards, holders, nets, spare)
    while state.tricks_left > 1:
        kind = offer(table, state, cards, nets, options)
        choice = _choose(table, state, kind, habits[state.to_act], options)
        if kind == BID:
            made = _note_bid(table, state, choice, options, examples, made)
        for suit in range(SUITS if kind == CARD and not state.shaping else 0):
            own = state.held[state.to_act, suit]
            if own and tells_of(table, state, choice, suit) and made + 5 < len(examples):
                note_clue(table, state, choice, suit, clue)
                made = _note_suit(clue, own, not (state.in_trick and suit == state.led), examples, made)
        take(table, state, cards, kind, choice, nets, spare)
    return examples[:made]
