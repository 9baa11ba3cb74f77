"""What the playout policy notices about a card, as rows for its net.

It reads the mover's own hand and public facts only, so a playout never lets a seat profit from seeing another's cards.
Heights are counted against the cards still out, which is why one net serves every deck.
"""

from games.bots.search.kernel.compiling import count, highest, inlined, lowest
from games.bots.search.kernel.game import beats, equal_or_above, has, left_of
from games.bots.search.kernel.layout import DRAFTING, HELP, TRUMPS, State, Table

_VALUES = 41  # rows for each feature
_NEEDS_TRICKS, _NEEDS_NONE, _ON_NIL, _COVERING, _AGAINST_NIL = range(5)  # each has three specialists
_PASSING_AWAY, _PASSING_BACK, _DRAFTING = range(15, 18)


@inlined
def row_of(feature: int, value: int) -> int:
    return feature * _VALUES + value


@inlined
def within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most) - least


@inlined
def roughly(cards: int) -> int:
    """How many, from 0 to 12: exact up to seven."""
    return int(min(count(cards), (count(cards) + 7) // 2, 12))


@inlined
def unseen_in(state: State, suit: int) -> int:
    return int(state.unplayed[suit] & ~state.held[state.to_act, suit])


@inlined
def _masters(state: State, suit: int) -> int:
    return int(count(state.held[state.to_act, suit] >> highest(unseen_in(state, suit)) + 1))


@inlined
def still_to_play(table: Table, state: State) -> int:
    seats: int = ((1 << table.players - 1 - state.in_trick) - 1) << state.to_act + 1
    return int((seats | seats >> table.players) & (1 << table.players) - 1)


@inlined
def _right_of(table: Table, seat: int) -> int:
    return int((seat or table.players) - 1)


@inlined
def _watched_seat(table: Table, state: State) -> int:
    """A partner on nil, or else the next rival on nil, or else the seat across."""
    seat = state.to_act
    nils = state.nils & table.mates[seat] or state.nils & ~(1 << seat)
    return int(lowest(nils & -1 << seat or nils) if nils else table.across[seat])


@inlined
def specialist_for(table: Table, state: State, follows: bool) -> int:
    seat = state.to_act
    if state.shaping:
        return _DRAFTING if state.shaping == DRAFTING else _PASSING_BACK - has(state.nils, seat)
    aim = _NEEDS_TRICKS if 0 < state.owed[table.side_of[seat]] <= state.tricks_left else _NEEDS_NONE
    if state.nils:
        aim = _ON_NIL if has(state.nils, seat) else _COVERING if state.nils & table.mates[seat] else _AGAINST_NIL
    return 3 * aim + (2 - int(follows) if state.in_trick else 0)


@inlined
def top_cards(own: int, unseen: int) -> int:
    """The unseen cards above the highest of a suit, and between its next two."""
    if not own:
        return 36
    rest = own ^ 1 << highest(own)
    third = rest & ~(1 << (highest(rest) & 63))
    above_first, above_second = count(unseen >> highest(own)), count(unseen >> (highest(rest) & 63))
    second_gap = min(above_second - above_first, 2) if rest else 3
    third_gap = min(count(unseen >> (highest(third) & 63)) - above_second, 1) if third else 2
    return int(min(above_first, 2) + 3 * second_gap + 12 * third_gap)


@inlined
def low_cards(own: int, unseen: int) -> int:
    """The unseen cards below the lowest of a suit, and below the next."""
    rest = own & own - 1
    second = min(count(unseen & (rest & -rest) - 1), 6) if rest else 7
    return int(8 * min(count(unseen & (own & -own) - 1), 4) + second) if own else 40


@inlined
def ruffers_in(table: Table, state: State, suit: int, seats: int) -> int:
    """Which of these seats have shown out of a suit: 1 for a rival and 2 for a partner who may trump."""
    able, mates = state.void_seats[suit] & ~state.void_seats[TRUMPS] & seats, table.mates[state.to_act]
    return int((able & ~mates != 0) + 2 * (able & mates != 0))


@inlined
def _latest(state: State, seat: int, suit: int) -> int:
    """How a seat last played in a suit, and how high."""
    if has(state.void_seats[suit], seat):
        return 33 + has(state.void_seats[TRUMPS], seat)
    last = state.last[seat, suit]
    return int(8 * (last >> 6) - 7 + min(count(unseen_in(state, suit) >> (last & 63)), 7)) if last else 0


@inlined
def _holding(table: Table, state: State, suit: int, first: int) -> tuple[int, ...]:
    own, unseen = state.held[state.to_act, suit], unseen_in(state, suit)
    ruffers = ruffers_in(table, state, suit, ~(1 << state.to_act))
    watched_is_void = has(state.void_seats[suit], _watched_seat(table, state))
    return (
        row_of(first, top_cards(own, unseen)),
        row_of(first + 1, low_cards(own, unseen)),
        row_of(first + 2, 6 * min(count(own), 5) + min((count(unseen) + 1) // 2, 5)),
        row_of(first + 3, 10 * ruffers + 5 * watched_is_void + (min(_masters(state, suit), 3) if own else 4)),
    )


@inlined
def nils_about(table: Table, state: State) -> int:
    seat, to_play = state.to_act, still_to_play(table, state)
    mates = table.mates[seat]
    rival_nils = state.nils & ~mates & ~(1 << seat)
    mate_nil = (state.nil_bidders & mates != 0) + (state.nils & mates != 0) + (state.nils & mates & to_play != 0)
    rival_nil = (rival_nils != 0) + (rival_nils & to_play != 0) + has(rival_nils & to_play, left_of(table, seat))
    return int(mate_nil + 4 * rival_nil + 16 * has(state.nil_bidders, seat))


@inlined
def who_is_winning(table: Table, state: State) -> int:
    """And who is still to play."""
    mates, to_play, best = table.mates[state.to_act], still_to_play(table, state), state.best_seat
    holder = 1 + has(mates, best) + 2 * (has(state.nil_bidders, best) + has(state.nils, best)) if state.in_trick else 0
    return int(4 * holder + 2 * (mates & to_play != 0) + (to_play == 0))


@inlined
def _trick(table: Table, state: State) -> tuple[int, ...]:
    seat, to_play = state.to_act, still_to_play(table, state)
    across = table.across[seat]
    best_is_safe, ruffers, holder_owes, next_seat, seat_across, led_out = 0, 4, 7, 35, 35, 13
    if state.in_trick:
        best_suit, led = state.best >> 6, state.led
        above_best = count(unseen_in(state, best_suit) & equal_or_above(state.best & 63))
        best_is_safe = 1 + min(above_best, 9) + 10 * (best_suit == TRUMPS) + 10 * (best_suit != led)
        ruffers, led_out = ruffers_in(table, state, led, to_play), roughly(unseen_in(state, led))
        holder_owes = within(state.owed[table.side_of[state.best_seat]], -2, 4)
        next_seat = _latest(state, left_of(table, seat), led) if to_play else 36
        seat_across = _latest(state, across, led) if has(to_play, across) else 36
    return (
        row_of(0, 8 * min(state.in_trick, 3) + count(to_play)),
        row_of(1, who_is_winning(table, state)),
        row_of(2, nils_about(table, state)),
        row_of(3, best_is_safe),
        row_of(4, 8 * ruffers + holder_owes),
        row_of(5, next_seat),
        row_of(6, seat_across),
        row_of(7, led_out),
    )


@inlined
def _pace_of(state: State, seat: int) -> int:
    return 8 * within(state.bids[seat], 1, 5) + within(state.bids[seat] - state.taken[seat], -2, 5)


@inlined
def _contracts(table: Table, state: State) -> tuple[int, ...]:
    seat, left, to_play = state.to_act, state.tricks_left, still_to_play(table, state)
    side, next_seat = table.side_of[seat], left_of(table, seat)
    owed, all_owed, most_owed, hungry = state.owed[side], 0, -3, 0
    for other in range(table.sides):
        all_owed += max(state.owed[other], 0)
        if other != side and state.owed[other] <= left:
            most_owed = max(most_owed, state.owed[other])
            hungry |= table.mates[other] | 1 << other if state.owed[other] > 0 else 0
    sure = _masters(state, TRUMPS)
    masters = min(_masters(state, 0), 2) + min(_masters(state, 1), 2) + min(_masters(state, 2), 2)
    return (
        row_of(8, within(owed, -3, 12)),
        row_of(9, within(most_owed, -3, 9) + 13 * min(count(hungry & to_play), 2)),
        row_of(10, within(left - all_owed, -4, 8) + 13 * min(count(hungry), 2)),
        row_of(11, within(left - owed, -1, 9)),
        row_of(12, within(left - max(most_owed, 0), 0, 9) + 10 * int(state.owed[table.side_of[next_seat]] > 0)),
        row_of(13, within(owed - sure, -3, 7)),
        row_of(14, 5 * min(sure, 5) + min(masters, 4)),
        row_of(15, within(state.bids[seat] - state.taken[seat], -3, 7)),
        row_of(16, _pace_of(state, table.across[seat])),
        row_of(17, _pace_of(state, next_seat)),
        row_of(18, _pace_of(state, _right_of(table, seat))),
    )


@inlined
def _general(table: Table, state: State) -> tuple[int, ...]:
    seat, free, out = state.to_act, table.free_bags, state.void_seats[TRUMPS]
    next_seat, trumps = left_of(table, seat), count(state.held[seat, TRUMPS])
    free_bags = has(free, table.side_of[seat]) + 2 * has(free, table.side_of[next_seat])
    is_blind = int(state.nils & state.blind != 0)
    nil_worth = min((table.blind_nil if is_blind else table.nil) // 50, 4)
    return (
        row_of(19, count(state.held[seat, 0]) + count(state.held[seat, 1]) + count(state.held[seat, 2]) + trumps),
        row_of(20, min(trumps, 9) + 10 * (state.broken | table.may_lead_trumps)),
        row_of(21, roughly(unseen_in(state, TRUMPS))),
        row_of(22, free_bags + 4 * table.bids_itself + 8 * table.bidding),
        row_of(23, 3 * table.players + table.team_size),
        row_of(24, nil_worth + 5 * is_blind + 10 * (table.failed_nil_tricks == HELP)),
        row_of(25, has(out, next_seat) + 2 * has(out, table.across[seat]) + 4 * has(out, _right_of(table, seat))),
    )


@inlined
def situation(table: Table, state: State) -> tuple[int, ...]:
    """The specialist, and what all the seat's cards have in common."""
    specialist = specialist_for(table, state, state.held[state.to_act, state.led] != 0)
    play = (specialist,) + _trick(table, state) + _contracts(table, state) + _general(table, state)
    plain_suits = _holding(table, state, 0, 26) + _holding(table, state, 1, 26) + _holding(table, state, 2, 26)
    return play + plain_suits + _holding(table, state, TRUMPS, 30)


@inlined
def suit_features(table: Table, state: State, suit: int) -> tuple[int, ...]:
    seat, is_trump = state.to_act, int(suit == TRUMPS)
    own, unseen = state.held[seat, suit], unseen_in(state, suit)
    opener, next_seat, rounds = state.opener[suit], left_of(table, seat), min(state.rounds[suit], 3)
    opened_by = 0 if opener == seat else 1 if opener == table.across[seat] else 2 if opener == next_seat else 3
    ruffers = ruffers_in(table, state, suit, still_to_play(table, state))
    return (
        row_of(34, min(count(own), 9) + 10 * is_trump),
        row_of(35, roughly(unseen) + 13 * is_trump),
        row_of(36, top_cards(own, unseen)),
        row_of(37, low_cards(own, unseen)),
        row_of(38, _latest(state, next_seat, suit)),
        row_of(39, _latest(state, table.across[seat], suit)),
        row_of(40, _latest(state, _right_of(table, seat), suit)),
        row_of(41, (4 * rounds + opened_by if rounds else 0) + 16 * is_trump),
        row_of(42, ruffers + 4 * min(count(state.held[seat, TRUMPS]), 2) + 12 * min(count(own) - 1, 2)),
    )


@inlined
def rank_features(table: Table, state: State, card: int) -> tuple[int, ...]:
    seat, suit, bit = state.to_act, card >> 6, card & 63
    own, unseen, is_trump = state.held[seat, suit], unseen_in(state, suit), int(suit == TRUMPS)
    below = (1 << bit) - 1
    higher, next_unseen = unseen & equal_or_above(bit), lowest(unseen & ~below | 1 << 62)
    over_it, wins = count(own >> next_unseen), int(state.in_trick > 0 and beats(card, state.best))
    watched = unseen & ~state.lacks[_watched_seat(table, state), suit]
    next_may = min(count(higher & ~state.lacks[left_of(table, seat), suit]), 2)
    across_may = min(count(higher & ~state.lacks[table.across[seat], suit]), 2)
    right_may = min(count(higher & ~state.lacks[_right_of(table, seat), suit]), 2)
    # The unseen cards that only this one would shut out of the trick.
    shut_out = count(unseen & below & equal_or_above(state.best & 63)) if wins and state.best >> 6 == suit else 0
    return (
        row_of(43, wins + 2 * is_trump + 4 * (own & below == 0) + 8 * (over_it == 0) + 16 * (higher == 0)),
        row_of(44, roughly(higher) + 13 * is_trump),
        row_of(45, roughly(unseen & below) + 13 * is_trump),
        row_of(46, 5 * min(count(own & below), 5) + min(over_it, 4)),
        row_of(47, 8 * min(count(own & ~below & (1 << next_unseen) - 1), 3) + min(count(higher), 7)),
        row_of(48, next_may + 3 * across_may + 9 * right_may),
        row_of(49, 6 * min(count(watched & ~below), 5) + min(count(watched & below), 5)),
        row_of(50, 1 + min(shut_out, 5) + 6 * min(count(higher), 4) if wins else 0),
    )
