"""Reading the others: how likely a player is to have made their bid and played their cards, holding a given hand.

A card is judged one suit at a time, so when a sampled deal changes, only the suits that changed are judged again.
"""

from math import exp, log
from typing import Any

from numba.np.unsafe.ndarray import to_fixed_tuple

from games.bots.search.kernel.bid_policy import bid_features, bid_specialist, hand_features, highest_usual_bid
from games.bots.search.kernel.card_features import (
    low_cards,
    nils_about,
    roughly,
    row_of,
    ruffers_in,
    specialist_for,
    still_to_play,
    top_cards,
    who_is_winning,
    within,
)
from games.bots.search.kernel.compiling import compiled, count, highest, lowest
from games.bots.search.kernel.game import equal_or_above, has, left_of
from games.bots.search.kernel.layout import (
    CLUE,
    LOW_CLUB,
    MIRROR,
    NO_CARD,
    READERS,
    TRUMPS,
    WHIZ,
    Array,
    Net,
    State,
    Table,
)
from games.bots.search.kernel.network import rate

# No bid or card is taken to be less likely than this, so an odd one cannot rule the truth out.
_ODD_BID, _ODD_CARD = 0.004, 0.02
_WRONG_TRUMP = 5.0  # as a log of odds, where the bid is the number of trumps
_to_tuple: Any = to_fixed_tuple
_CONTEXT_ROWS = CLUE["context"].shape[0]


@compiled
def _log_chance(log_odds: float, least: float) -> float:
    return log(least + 1 / (1 + exp(-log_odds)))


@compiled
def bid_heard(table: Table, state: State, seat: int) -> int:
    return int(state.said[seat] if table.as_team else state.bids[seat])


@compiled
def read_bid(table: Table, state: State, seat: int, net: Net) -> float:
    """The log of the chance that this hand would make its bid, or give its estimate."""
    bid = bid_heard(table, state, seat)
    if table.bidding == MIRROR or (table.bidding == WHIZ and bid):
        return float(-_WRONG_TRUMP * abs(count(state.held[seat, TRUMPS]) - bid))
    features = hand_features(table, state, seat)[1:] + bid_features(min(bid, highest_usual_bid(table)))
    return _log_chance(rate(net, (READERS + bid_specialist(bid),) + features), _ODD_BID)


@compiled
def winners_in(state: State, suit: int) -> int:
    """The cards of a suit that would take the lead."""
    if state.in_trick and state.best >> 6 == suit:
        return equal_or_above(state.best & 63)
    return -int(not state.in_trick or suit == TRUMPS)


@compiled
def tells_of(table: Table, state: State, card: int, suit: int) -> bool:
    """Whether playing this card says anything about a suit. Passing a suit over does, if it could have been played."""
    if table.opening_lead >= LOW_CLUB and state.tricks_left == table.tricks:
        return False
    if card >> 6 == suit:
        return True
    if state.in_trick and card >> 6 == state.led:
        return False
    is_barred = suit == TRUMPS and not (state.in_trick or state.broken or table.may_lead_trumps)
    return not (is_barred or has(state.void[state.to_act], suit) or (state.in_trick and suit == state.led))


@compiled
def note_clue(table: Table, state: State, card: int, suit: int, clue: Array) -> None:
    """From public facts alone."""
    seat, left, is_trump = state.to_act, state.tricks_left, int(suit == TRUMPS)
    owed, rival_owed = state.owed[table.side_of[seat]], state.owed[table.side_of[left_of(table, seat)]]
    clue.specialist = READERS + specialist_for(table, state, card >> 6 == state.led)
    clue.played = card & 63 if card >> 6 == suit else NO_CARD
    clue.live, clue.winners = state.unplayed[suit], winners_in(state, suit)
    best = 0
    if state.in_trick:
        above_best = count(state.unplayed[state.best >> 6] & equal_or_above(state.best & 63))
        best = 1 + min(above_best, 12) + 13 * (state.best >> 6 != state.led)
    ruffers = ruffers_in(table, state, suit, still_to_play(table, state))
    context = (
        row_of(0, 8 * min(state.in_trick, 3) + count(still_to_play(table, state))),
        row_of(1, who_is_winning(table, state)),
        row_of(2, nils_about(table, state)),
        row_of(3, best),
        row_of(4, 7 * within(owed, 0, 4) + within(left - max(owed, 0) - max(rival_owed, 0), -1, 5)),
        row_of(5, left + 18 * has(table.free_bags, table.side_of[seat])),
        row_of(6, within(state.bids[seat] - state.taken[seat], -2, 5) + 8 * within(rival_owed, 0, 3)),
        row_of(7, roughly(state.unplayed[suit]) + 13 * is_trump),
        row_of(8, ruffers + 4 * min(state.rounds[suit], 3) + 16 * is_trump),
        row_of(9, roughly(state.unplayed[TRUMPS]) + 13 * has(state.void_seats[TRUMPS], seat)),
        row_of(10, 3 * table.players + table.team_size),
    )
    for index, row in enumerate(context):
        clue.context[index] = row


@compiled
def holding_features(clue: Array, own: int, bit: int) -> tuple[int, ...]:
    """Of playing one card from these, or none of them."""
    unseen, can_win, can_lose = clue.live & ~own, int(own & clue.winners != 0), int(own & ~clue.winners != 0)
    if bit == NO_CARD:
        return (
            row_of(11, min(count(own), 9) + 10 * can_win + 20 * can_lose),
            row_of(12, top_cards(own, unseen)),
            row_of(13, low_cards(own, unseen)),
            row_of(14, roughly(unseen >> highest(own))),
            row_of(15, roughly(unseen)),
            row_of(16, 0),
            row_of(16, 1),
        )
    below, wins = (1 << bit) - 1, has(clue.winners, bit)
    alike = own & (clue.winners if wins else ~clue.winners)
    equals = alike & (1 << lowest(unseen & ~below | 1 << 62)) - 1 & -1 << highest(unseen & below) + 1
    lower, higher = alike & below & ~equals, alike & ~below & ~equals
    return (
        row_of(17, min(count(own), 9) + 10 * can_win + 20 * can_lose),
        row_of(18, top_cards(own, unseen)),
        row_of(19, low_cards(own, unseen)),
        row_of(20, min(count(lower), 3) + 4 * min(count(higher), 3) + 16 * wins),
        row_of(21, min(count(equals & below), 2) + 3 * min(count(equals >> bit + 1), 2) + 9 * wins),
        row_of(22, roughly(unseen & ~below) + 13 * wins),
        row_of(23, 5 * min(count(unseen & below), 7) + (1 + min(count(unseen >> highest(lower)), 3) if lower else 0)),
    )


@compiled
def read_suit(clues: Array, known: int, dealt: int, net: Net) -> float:
    """The log of the chance that a seat dealt these cards of a suit would leave the clues that are `known`."""
    total = 0.0
    for index in range(known):
        clue = clues[index]
        own = dealt & clue.live
        if own:
            features = _to_tuple(clue.context, _CONTEXT_ROWS) + holding_features(clue, own, clue.played)
            total += _log_chance(rate(net, (clue.specialist,) + features), _ODD_CARD)
    return total
