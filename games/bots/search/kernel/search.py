"""The search: sample deals, and play each choice out on every one."""

import numpy as np

from games.bots.search.kernel.bid_policy import list_bids, rate_bids
from games.bots.search.kernel.card_policy import list_cards, rate_cards
from games.bots.search.kernel.compiling import entry_point
from games.bots.search.kernel.game import has, place_bid, play
from games.bots.search.kernel.layout import MOST_OPTIONS, NOT_YET, OPTIONS, SEATS, STATE, Array, Net, State, Table
from games.bots.search.kernel.outcome import hand_score, margin, win_chance
from games.bots.search.kernel.playouts import finish_bidding, finish_play
from games.bots.search.kernel.sampling import bid_fit, deal_unseen, draft, listed_as, mix, replay

# A choice is a card or a bid. These two are for a seat whose cards are face down.
BLIND, LOOK = 100, -1
SAY = 200  # added to an estimate

_CHAIN, _BURN_IN, _STEPS = 40, 90, 8
_NEVER_TRIED = -1e9  # the rating of a bid too high for the policy to have learnt about
_POINT = 1e-5  # of a win: the bot keeps playing for points where the game is already decided


@entry_point
def sample_worlds(
    table: Table, known: State, cards: Array, holders: Array, plays: Array, bidders: int, watched: int,
    bid_net: Net, card_net: Net, size: int, seed: int,
) -> tuple[Array, Array]:  # fmt: skip
    """Possible states of the hand now, and the likelihood of each.

    `known` is the hand before its first lead, without the hidden `cards`, which go to `holders`. The bids of the seats
    in `bidders` and the plays of those in `watched` are taken as evidence.
    """
    np.random.seed(seed)
    options, work = np.zeros(1, OPTIONS)[0], np.zeros(2, STATE)
    work[1] = known
    replay(table, work[1], plays, 0, card_net, options)
    void, chain = work[1].void, work[0]

    worlds, likelihoods, fits = np.zeros(size, STATE), np.zeros(size), np.ones(SEATS + 1)
    for index in range(size):
        if index % _CHAIN == 0 or not bidders:
            work[0] = known
            deal_unseen(chain, cards, holders, void)
            draft(table, chain, cards, holders, void)
            for seat in range(table.players):
                fits[seat] = bid_fit(table, chain, seat, bid_net, options) if has(bidders, seat) else 1.0
        if bidders:
            mix(table, chain, cards, holders, void, fits, _STEPS if index % _CHAIN else _BURN_IN, bid_net, options)
        worlds[index] = chain
        likelihoods[index] = replay(table, worlds[index], plays, watched, card_net, options)
    return worlds, likelihoods


@entry_point
def play_out(
    table: Table, worlds: Array, seat: int, choices: Array, bid_net: Net, card_net: Net, endings: Array = None
) -> tuple[Array, Array]:
    """For each world and each choice, the seat's chance of winning the game after it, and the tricks that it takes.

    `endings`, which has the same shape, is filled in if it is given.
    """
    options, work, scratch = np.zeros(1, OPTIONS)[0], np.zeros(1, STATE), np.zeros((3, SEATS), np.int64)
    state, side = work[0], table.side_of[seat]
    chances, tricks = np.zeros((len(worlds), len(choices))), np.zeros((len(worlds), len(choices)))
    for index in range(len(worlds)):
        for column, choice in enumerate(choices):
            work[0] = worlds[index]
            if state.bids[seat] != NOT_YET:
                play(table, state, choice)
            else:
                if choice >= SAY:
                    state.said[seat] = choice - SAY
                elif choice != LOOK:
                    place_bid(table, state, seat, choice % BLIND, choice >= BLIND)
                finish_bidding(table, state, bid_net, options)
            finish_play(table, state, card_net, options)
            points = margin(table, state, side)
            chances[index, column] = win_chance(table, state, side, scratch) + _POINT * points
            tricks[index, column] = state.taken[seat]
            if endings is not None:
                ending = endings[index, column]
                ending.bags, ending.margin = hand_score(table, state, side)[1], points
                for other in range(table.players):
                    ending.taken[other], ending.is_set[other] = state.taken[other], state.owed[other] > 0
    return chances, tricks


@entry_point
def policy_view(
    table: Table, world: State, seat: int, choices: Array, bid_net: Net, card_net: Net
) -> tuple[Array, Array]:
    """For each choice, the policy's rating and a group. Choices of one group come to the same thing."""
    options = np.zeros(1, OPTIONS)[0]
    groups = np.arange(len(choices))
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
