"""The playout policy for cards: what it notices about a card, for its net to rate.

It reads the mover's own hand and public facts only, so a playout never lets a seat profit from seeing another's cards.
Heights are counted against the cards still out, which is why one net serves every deck.
"""

from games.bots.search.kernel.compiling import compiled, count, highest, lowest, rate
from games.bots.search.kernel.game import beats, equal_or_above, has, left_of, must_play_lowest_club, playable_suits
from games.bots.search.kernel.layout import CLUBS, SUITS, TRUMPS, Net, Options, State, Table

_VALUES = 32  # rows for each feature


@compiled
def _row(feature: int, value: int, least: int, most: int) -> int:
    return feature * _VALUES + min(max(value, least), most) - least


@compiled
def _unseen(state: State, suit: int) -> int:
    return int(state.unplayed[suit] & ~state.held[state.to_act, suit])


@compiled
def _masters(state: State, suit: int) -> int:
    return count(state.held[state.to_act, suit] >> highest(_unseen(state, suit)) + 1)  # type: ignore[no-any-return]


@compiled
def _void(state: State, seat: int, suit: int) -> int:
    """0: not known to be void. 1: void, and may trump. 2: void, and cannot."""
    return has(state.void[seat], suit) * (1 + has(state.void[seat], TRUMPS))


@compiled
def _voids(table: Table, state: State, suit: int) -> int:
    seat = state.to_act
    partner = _void(state, lowest(table.mates[seat]), suit) if table.mates[seat] else 0
    right = (seat or table.players) - 1
    return _void(state, left_of(table, seat), suit) + 3 * partner + 9 * _void(state, right, suit)


@compiled
def situation(table: Table, state: State) -> tuple[int, ...]:
    seat, left = state.to_act, state.tricks_left
    mates, side, next_seat = table.mates[seat], table.side_of[seat], left_of(table, seat)
    behind = table.players - 1 - state.in_trick
    still_to_play = ((1 << behind) - 1) << seat + 1
    still_to_play |= still_to_play >> table.players
    rival_nils = state.nils & ~mates & ~(1 << seat)

    own_nil = has(state.nil_bidders, seat) + has(state.nils, seat)
    mate_nil = (state.nil_bidders & mates != 0) + (state.nils & mates != 0) + (state.nils & mates & still_to_play != 0)
    rival_nil = (rival_nils != 0) + (rival_nils & still_to_play != 0) + has(rival_nils & still_to_play, next_seat)
    holder, best_is_safe, led_voids = 0, 0, 27
    if state.in_trick:
        holder = 1 + has(mates, state.best_seat) + 2 * has(state.nils, state.best_seat)
        best_suit = state.best >> 6
        above_best = count(_unseen(state, best_suit) & equal_or_above(state.best & 63))
        best_is_safe = 1 + min(above_best, 6) + 7 * (best_suit == TRUMPS) + 7 * (best_suit != state.led)
        led_voids = _voids(table, state, state.led)

    owed, rival_owed, all_owed = state.owed[side], state.owed[table.side_of[next_seat]], 0
    for other in range(table.sides):
        all_owed += max(state.owed[other], 0)
    partner = lowest(mates) if mates else seat
    trumps, sure = count(state.held[seat, TRUMPS]), _masters(state, TRUMPS)
    masters = min(_masters(state, 0), 2) + min(_masters(state, 1), 2) + min(_masters(state, 2), 2)
    return (
        _row(0, 4 * min(state.in_trick, 3) + min(behind, 3), 0, 15),
        _row(1, holder + 5 * own_nil, 0, 14),
        _row(2, mate_nil + 4 * rival_nil, 0, 15),
        _row(3, best_is_safe, 0, 21),
        _row(4, led_voids, 0, 27),
        _row(5, owed, -3, 9),
        _row(6, rival_owed, -3, 9),
        _row(7, left - all_owed, -4, 7),
        _row(8, left, 0, 17),
        _row(9, left - owed, -1, 8),
        _row(10, left - rival_owed, -1, 8),
        _row(11, trumps, 0, 8),
        _row(12, count(_unseen(state, TRUMPS)), 0, 20),
        _row(13, owed - sure, -3, 7),
        _row(14, 5 * min(sure, 4) + min(masters, 4), 0, 24),
        _row(15, state.bids[seat] - state.taken[seat], -2, 6),
        _row(16, state.bids[partner] - state.taken[partner], -2, 6),
        _row(17, state.broken + 2 * has(table.free_bags, side) + 4 * table.bids_itself, 0, 7),
        _row(18, 3 * table.players + table.team_size, 7, 27),
        _row(19, count(_unseen(state, state.led)) if state.in_trick else 15, 0, 15),
    )


@compiled
def card_features(table: Table, state: State, card: int) -> tuple[int, ...]:
    suit, bit = card >> 6, card & 63
    own, unseen, is_trump = state.held[state.to_act, suit], _unseen(state, suit), int(suit == TRUMPS)
    below = (1 << bit) - 1
    role = 0  # leading; then following under or over, throwing away, trumping
    if state.in_trick:
        role = 1 + int(beats(card, state.best)) + 2 * int(suit != state.led)
    next_unseen = lowest(unseen & ~below | 1 << 62)
    return (
        _row(20, role + 5 * is_trump + 10 * (own & below == 0), 0, 19),
        _row(21, min(count(unseen & equal_or_above(bit)), 11) + 12 * is_trump, 0, 23),
        _row(22, min(count(unseen & below), 11) + 12 * is_trump, 0, 23),
        _row(23, min(count(own), 8) + 9 * is_trump, 0, 17),
        _row(24, 5 * min(count(own & below), 4) + min(count(own >> next_unseen), 4), 0, 24),
        _row(25, min(count(unseen), 15) + 16 * is_trump, 0, 31),
        _row(26, _voids(table, state, suit), 0, 26),
        _row(
            27, 6 * min(count(own & ~below & (1 << next_unseen) - 1), 3) + min(count(unseen >> highest(own)), 5), 0, 23
        ),
        _row(28, count(unseen & (1 << lowest(own)) - 1), 0, 9),
    )


@compiled
def list_cards(table: Table, state: State, options: Options) -> None:
    """The legal cards that differ. Of cards with none still in play between them, only the lowest is listed."""
    if must_play_lowest_club(table, state):
        options.choices[0], options.count = lowest(state.held[state.to_act, CLUBS]), 1
        return
    options.count, suits = 0, playable_suits(table, state)
    for suit in range(SUITS):
        own = state.held[state.to_act, suit] if has(suits, suit) else 0
        live = _unseen(state, suit)
        if state.in_trick and state.best >> 6 == suit:
            live |= 1 << (state.best & 63)
        while own:
            bit = lowest(own)
            options.choices[options.count] = suit << 6 | bit
            options.count += 1
            divider = lowest(live & equal_or_above(bit) | 1 << 62)
            own &= equal_or_above(divider) & -4 << (bit & ~1)


@compiled
def rate_cards(table: Table, state: State, net: Net, options: Options) -> None:
    shared = situation(table, state)
    for index in range(options.count):
        options.ratings[index] = rate(net, shared + card_features(table, state, options.choices[index]))
