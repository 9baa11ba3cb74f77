"""The playout policy for bids: what it notices about a hand and the bids before it, for its net to rate."""

from games.bots.search.kernel.compiling import compiled, count, highest, lowest
from games.bots.search.kernel.game import has, left_of, legal_bids
from games.bots.search.kernel.layout import TRUMPS, Net, Options, State, Table
from games.bots.search.kernel.network import rate, summed

_VALUES = 128  # rows for each feature
_NUMBERS, _NIL = range(2)  # the specialists


@compiled
def _row(feature: int, value: int) -> int:
    return feature * _VALUES + min(value, _VALUES - 1)


@compiled
def _honours(table: Table, cards: int, suit: int, first: int) -> int:
    """Which of four ranks are held, counting down from `first` below the suit's top."""
    ranks = (cards | cards >> 1) << 8 >> (highest(table.pack[suit]) & ~1) - 2 * first + 2
    return int(ranks & 1 | ranks >> 1 & 2 | ranks >> 2 & 4 | ranks >> 3 & 8)


@compiled
def _rank(table: Table, cards: int, suit: int) -> int:
    """Of the lowest card, in steps above the suit's lowest. 14 if there is none."""
    return int(min((lowest(cards) >> 1) - (lowest(table.pack[suit]) >> 1), 13)) if cards else 14


@compiled
def _depth(table: Table, cards: int, suit: int) -> int:
    """Of the highest card, in steps below the suit's highest. 14 if there is none."""
    return int(min((highest(table.pack[suit]) >> 1) - (highest(cards) >> 1), 13)) if cards else 14


@compiled
def _plain_suit(table: Table, cards: int, suit: int, trumps: int) -> tuple[int, ...]:
    """The three plain suits share their rows."""
    rest, length = cards & cards - 1, min(count(cards), 7)
    return (
        _row(0, 16 * length + _honours(table, cards, suit, 0)),
        _row(1, 15 * length + _rank(table, cards, suit)),
        _row(2, 8 * _rank(table, rest, suit) + _rank(table, rest & rest - 1, suit) // 2),
        _row(3, 10 * length + min(trumps, 9)),
    )


@compiled
def _heard(table: Table, state: State, seat: int) -> tuple[int, ...]:
    """Only bids made before this seat's count, so the features also serve for judging a bid afterwards.

    An estimate is of the seat's own cards, whatever has been said, so it is rated as an opening bid.
    """
    partners, rivals, heard, rival_nils, blind, last, other = -1, 0, 0, 0, 0, -1, left_of(table, table.dealer)
    while other != seat and not table.as_team:
        last = max(state.bids[other], 0)
        blind |= has(state.blind, other) << has(table.mates[seat], other)
        if has(table.mates[seat], other):
            partners = max(partners, 0) + last
        else:
            rivals += last
            rival_nils |= has(state.nil_bidders, other)
        heard, other = heard + 1, left_of(table, other)
    return (
        _row(10, min(partners + 1, 15) + 16 * min(last + 1, 7)),
        _row(11, 16 * heard + min(rivals + max(partners, 0), 15)),
        _row(12, min(partners + 1, 15) + 16 * rival_nils + 32 * blind),
    )


@compiled
def hand_features(table: Table, state: State, seat: int) -> tuple[int, ...]:
    """The specialist for numbers, and what all the seat's bids have in common."""
    trumps = state.held[seat, TRUMPS]
    length, top_cards, aces = min(count(trumps), 7), 0, 0  # these show both copies of an honour, unlike the patterns
    for suit in range(4):
        aces += count(state.held[seat, suit] >> (highest(table.pack[suit]) & ~1))
        top_cards += count(state.held[seat, suit] >> (highest(table.pack[suit]) & ~1) - 2)
    below_top = trumps & ~(1 << (highest(trumps) & 63))
    terms = min(table.nil // 50, 3) + 4 * min(table.nil_pass, 3) + 16 * has(table.free_bags, table.side_of[seat])
    return (
        (_NUMBERS,)
        + _plain_suit(table, state.held[seat, 0], 0, count(trumps))
        + _plain_suit(table, state.held[seat, 1], 1, count(trumps))
        + _plain_suit(table, state.held[seat, 2], 2, count(trumps))
        + (
            _row(4, 16 * length + _honours(table, trumps, TRUMPS, 0)),
            _row(5, 16 * length + _honours(table, trumps, TRUMPS, 4)),
            _row(6, 15 * length + _depth(table, trumps, TRUMPS)),
            _row(7, 15 * length + _depth(table, below_top, TRUMPS)),
            _row(8, min(count(trumps), 15) + 16 * (_honours(table, trumps, TRUMPS, 8) // 4)),
            _row(9, 16 * min(aces, 7) + min(top_cards, 15)),
            _row(13, 3 * table.players + table.team_size + 32 * table.bidding),
            _row(14, terms + 32 * table.as_team + 64 * table.ten_for_200),
            _row(15, count(table.pack[TRUMPS])),
        )
        + _heard(table, state, seat)
    )


@compiled
def bid_specialist(bid: int) -> int:
    return _NUMBERS if bid else _NIL


@compiled
def bid_features(bid: int) -> tuple[int, ...]:
    return (_row(16, bid), _row(17, bid // 2))


@compiled
def highest_usual_bid(table: Table) -> int:
    return int(2 * table.tricks // table.players + 3)


@compiled
def list_bids(table: Table, state: State, seat: int, options: Options) -> None:
    """The legal bids, leaving out those far beyond any hand."""
    legal, options.count = legal_bids(table, state, seat), 0
    most = max(lowest(legal & ~1 | 1 << 62) % 62, highest_usual_bid(table))
    for bid in range(most + 1):
        if has(legal, bid):
            options.choices[options.count] = bid
            options.count += 1


@compiled
def rate_bids(table: Table, state: State, seat: int, net: Net, options: Options) -> None:
    hand = hand_features(table, state, seat)
    shared = summed(net, hand)
    for index in range(options.count):
        bid = options.choices[index]
        of_hand = shared if bid else summed(net, (bid_specialist(bid),) + hand[1:])
        options.ratings[index] = rate(net, (of_hand,) + bid_features(bid))
