"""The search: sample deals, and play each choice out on every one."""

import numpy as np

from games.bots.search.kernel.bid_policy import list_bids, rate_bids
from games.bots.search.kernel.card_policy import list_cards, rate_cards
from games.bots.search.kernel.compiling import blank, entry_point, overwrite
from games.bots.search.kernel.endgame import VALUES, blank_nodes, solve, worth
from games.bots.search.kernel.game import place_bid
from games.bots.search.kernel.layout import (
    CLUE,
    MOST_CLUES,
    MOST_OPTIONS,
    NOT_YET,
    OPTIONS,
    READING,
    SEATS,
    STATE,
    SUITS,
    Array,
    Net,
    State,
    Table,
)
from games.bots.search.kernel.outcome import hand_score, margin
from games.bots.search.kernel.playouts import finish_bidding, finish_play, use_card
from games.bots.search.kernel.sampling import deal_unseen, draft, gather_clues, listed_as, walk

# A choice is a card or a bid. These two are for a seat whose cards are face down.
BLIND, LOOK = 100, -1
SAY = 200  # added to an estimate

_STEPS = 40  # from one world to the next, at a table of four
_CHAIN, _BURN_IN = 24, 8  # the worlds from one shuffle, and the worlds' worth of steps before the first
_NEVER_TRIED = -1e9  # the rating of a bid too high for the policy to have learnt about


@entry_point
def sample_worlds(
    table: Table, known: State, cards: Array, holders: Array, plays: Array, bidders: int, watched: int,
    bid_net: Net, card_net: Net, size: int, seed: int,
) -> tuple[Array, Array]:  # fmt: skip
    """Possible states of the hand now, each as often as it is likely, and so with a weight of 1.

    `known` is the hand before its first lead, without the hidden `cards`, which go to `holders`. The bids of the seats
    in `bidders` and the plays of those in `watched` are taken as evidence.
    """
    np.random.seed(seed)
    now, deal, reading = blank(STATE), blank(STATE), blank(READING)
    clues, worlds = np.zeros((table.players, SUITS, MOST_CLUES), CLUE), np.zeros(size, STATE)
    overwrite(now, known)
    gather_clues(table, now, plays, watched, clues, reading)
    has_evidence = len(cards) > 0 and (bidders != 0 or (watched != 0 and len(plays) > 0))

    for index in range(size):
        steps = _STEPS * max(table.players, 4) // 4 * has_evidence
        if index % _CHAIN == 0 or not has_evidence:
            overwrite(deal, known)
            deal_unseen(deal, cards, holders, now.void)
            draft(table, deal, cards, holders, now.void)
            steps *= _BURN_IN
        walk(table, deal, cards, holders, now.void, bidders, clues, reading, steps, bid_net, card_net)
        worlds[index] = now
        for seat in range(SEATS + 1):
            for suit in range(SUITS):
                worlds[index].held[seat, suit] = deal.held[seat, suit] & now.unplayed[suit]
    return worlds, np.ones(size)


@entry_point
def play_out(
    table: Table, worlds: Array, seat: int, choices: Array, bid_net: Net, card_net: Net, endings: Array = None
) -> tuple[Array, Array]:
    """For each world and each choice, the seat's chance of winning the game after it, and the tricks that it takes.

    `endings`, which has the same shape, is filled in if it is given.
    """
    options, state, values, nodes = blank(OPTIONS), blank(STATE), blank(VALUES), blank_nodes()
    side = table.side_of[seat]
    chances, tricks = np.zeros((len(worlds), len(choices))), np.zeros((len(worlds), len(choices)))
    for index in range(len(worlds)):
        for column, choice in enumerate(choices):
            overwrite(state, worlds[index])
            if state.bids[seat] != NOT_YET:
                use_card(table, state, choice)
            else:
                if choice >= SAY:
                    state.said[seat] = choice - SAY
                elif choice != LOOK:
                    place_bid(table, state, seat, choice % BLIND, choice >= BLIND)
                finish_bidding(table, state, bid_net, options)
            finish_play(table, state, card_net, options, table.solved)
            if state.tricks_left:
                solve(table, state, side, nodes, values)
            chances[index, column] = worth(table, state, side, values)
            tricks[index, column] = state.taken[seat]
            if endings is not None:
                ending = endings[index, column]
                ending.points, ending.bags, _was_set = hand_score(table, state, side)
                ending.margin = margin(table, state, side)
                for other in range(table.players):
                    ending.taken[other], ending.is_set[other] = state.taken[other], state.owed[other] > 0
    return chances, tricks


@entry_point
def policy_view(
    table: Table, world: State, seat: int, choices: Array, bid_net: Net, card_net: Net
) -> tuple[Array, Array]:
    """For each choice, the policy's rating and a group. Choices of one group come to the same thing."""
    options, groups = blank(OPTIONS), np.arange(len(choices))
    if world.bids[seat] == NOT_YET:
        list_bids(table, world, seat, options)
        rate_bids(table, world, seat, bid_net, options)
        ratings = np.full(MOST_OPTIONS, _NEVER_TRIED)
        for index in range(options.count):
            ratings[options.choices[index]] = options.ratings[index]
        return ratings[choices], groups
    list_cards(table, world, options)
    rate_cards(table, world, card_net, options)
    for index, card in enumerate(choices):
        groups[index] = listed_as(options, card)
    return options.ratings[groups], groups
