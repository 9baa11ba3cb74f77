"""Self-play: examples of how the policies' choices turn out.

At a decision, the favourite and some of its rivals are played out on the true deal. The policy sees none of the other
hands, so what it learns is how many points each choice is worth on average over them.
"""

from math import exp

import numpy as np

from games.bots.search.kernel.bid_policy import bid_features, bid_specialist, hand_features, list_bids, rate_bids
from games.bots.search.kernel.card_features import situation
from games.bots.search.kernel.card_policy import card_features, list_cards, rate_cards, rate_draw
from games.bots.search.kernel.compiling import blank, compiled, entry_point, overwrite
from games.bots.search.kernel.game import has, legal_bids
from games.bots.search.kernel.layout import (
    DRAFTING,
    EXAMPLE,
    KEEP,
    MOST_TRIED,
    NO_SPECIALIST,
    OPTIONS,
    SEATS,
    STATE,
    Array,
    Options,
    State,
    Table,
)
from games.bots.search.kernel.learning.examples import note_common, note_own
from games.bots.search.kernel.outcome import hand_score, margin
from games.bots.search.kernel.playouts import (
    favourite,
    finish_bidding,
    finish_draft,
    finish_play,
    next_bidder,
    speak,
    use_card,
)
from games.bots.search.kernel.sampling import deal_unseen
from games.bots.search.kernel.shaping import draw_card

DRAW, BID, CARD = range(3)
# In points. A choice that is rated this much below the favourite is tried 1/e as often.
_REACH_OF_CARDS, _REACH_AROUND_NIL, _REACH_OF_BIDS, _REACH_OF_NIL = 3.0, 9.0, 10.0, 30.0
_LONG_SHOTS = 0.025  # but any is tried this often
# How often a hand goes on with another of the choices that were tried, so that nobody is trusted to be predictable.
_ODD_CARDS, _ODD_BIDS = 0.08, 0.12


@compiled
def begin(table: Table, state: State, cards: Array, holders: Array, nets: Array, spare: Options) -> None:
    """Deal, or shuffle the stock."""
    if state.shaping == DRAFTING:
        np.random.shuffle(cards)
    else:
        deal_unseen(state, cards, holders, np.zeros(SEATS + 1, np.int64))
    if next_bidder(table, state) < 0:
        finish_bidding(table, state, nets[0], spare)


@compiled
def offer(table: Table, state: State, stock: Array, nets: Array, options: Options) -> int:
    """List and rate the choices of the seat to act. Returns their kind."""
    if state.shaping == DRAFTING:
        rate_draw(table, state, stock[2 * state.shaped], nets[1], options)
        return DRAW
    if next_bidder(table, state) >= 0:
        seat = state.to_act = next_bidder(table, state)
        list_bids(table, state, seat, options)
        rate_bids(table, state, seat, nets[0], options)
        return BID
    list_cards(table, state, options)
    if options.count > 1:
        rate_cards(table, state, nets[1], options)
    return CARD


@compiled
def take(table: Table, state: State, stock: Array, kind: int, choice: int, nets: Array, spare: Options) -> None:
    if kind == CARD:
        use_card(table, state, choice)
    elif kind == DRAW:
        draw_card(table, state, stock, choice)
    else:
        speak(table, state, state.to_act, choice)
        if next_bidder(table, state) < 0:
            finish_bidding(table, state, nets[0], spare)


@compiled
def _play_out(table: Table, state: State, stock: Array, kind: int, choice: int, nets: Array, spare: Options) -> None:
    take(table, state, stock, kind, choice, nets, spare)
    finish_draft(table, state, stock, nets[1], spare)
    if kind != CARD and next_bidder(table, state) >= 0:
        finish_bidding(table, state, nets[0], spare)
    finish_play(table, state, nets[1], spare)


@compiled
def _reach(state: State, kind: int, choice: int, rival: int) -> float:
    if kind == BID:
        return _REACH_OF_BIDS if choice and rival else _REACH_OF_NIL
    return _REACH_AROUND_NIL if state.nils else _REACH_OF_CARDS


@compiled
def _note(table: Table, state: State, stock: Array, kind: int, choice: int, points: float, example: Array) -> None:
    example.net, example.points[example.tried] = kind != BID, points
    if kind == BID:
        hand = hand_features(table, state, state.to_act)
        note_common(example, hand[1:])
        note_own(example, bid_specialist(choice), bid_features(choice))
    elif kind == CARD or choice == KEEP:
        card = choice if kind == CARD else stock[2 * state.shaped]
        drawn = int(kind == DRAW) << (card & 63)
        state.held[state.to_act, card >> 6] ^= drawn
        shared = situation(table, state)
        note_common(example, shared[1:])
        note_own(example, shared[0], card_features(table, state, card))
        state.held[state.to_act, card >> 6] ^= drawn
    else:
        example.specialists[example.tried] = NO_SPECIALIST
    example.tried += 1


@entry_point
def play_examples(
    table: Table, fresh: State, cards: Array, holders: Array, nets: Array, nil_urge: float, heat: float
) -> tuple[Array, int]:
    """Play one hand. Returns its examples, and side 0's points.

    A policy that cannot yet play a nil would learn never to bid one, and then never to play one. So `nil_urge` turns
    some low bids into nils, and `heat` widens the choices that are tried.
    """
    state, trial, ending, next_ending = blank(STATE), blank(STATE), blank(STATE), blank(STATE)
    options, spare = blank(OPTIONS), blank(OPTIONS)
    examples, made = np.zeros(len(cards) + 6 * table.players, EXAMPLE), 0
    overwrite(state, fresh)
    begin(table, state, cards, holders, nets, spare)

    knows_ending = False  # where the favourites lead from here, which saves playing them out at every turn
    while state.tricks_left:
        kind = offer(table, state, cards, nets, options)
        best = chosen = favourite(options)
        side, example, first = table.side_of[state.to_act], examples[made], np.random.randint(options.count)
        for step in range(options.count):
            index = (first + step) % options.count
            choice = options.choices[index]
            reach = heat * _reach(state, kind, choice, options.choices[best])
            chance = _LONG_SHOTS + exp((options.ratings[index] - options.ratings[best]) / reach)
            if index != best and example.tried < MOST_TRIED - 1 and np.random.random() < chance:
                overwrite(trial, state)
                _play_out(table, trial, cards, kind, choice, nets, spare)
                _note(table, state, cards, kind, choice, margin(table, trial, side), example)
                if np.random.random() < (_ODD_BIDS if kind == BID else _ODD_CARDS):
                    chosen = index
                    overwrite(next_ending, trial)
        if example.tried:
            if not knows_ending:
                knows_ending = True
                overwrite(ending, state)
                _play_out(table, ending, cards, kind, options.choices[best], nets, spare)
            _note(table, state, cards, kind, options.choices[best], margin(table, ending, side), example)
            made += 1
        if chosen != best:
            overwrite(ending, next_ending)

        choice = options.choices[chosen]
        may_go_nil = kind == BID and 0 < choice <= 2 and has(legal_bids(table, state, state.to_act), 0)
        if may_go_nil and np.random.random() < nil_urge / choice**2:
            choice, knows_ending = 0, False
        take(table, state, cards, kind, choice, nets, spare)
    return examples[:made], hand_score(table, state, 0)[0]


@entry_point
def seed_self_play(seed: int) -> None:
    np.random.seed(seed)
