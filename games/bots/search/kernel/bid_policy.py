"""The playout policy for bids: what it notices about a hand and the bids before it, for its net to rate."""

from games.bots.search.kernel.compiling import compiled, count, highest, lowest, rate
from games.bots.search.kernel.game import has, left_of, legal_bids
from games.bots.search.kernel.layout import TRUMPS, Net, Options, State, Table

_VALUES = 64  # rows for each feature


@compiled
def _row(feature: int, value: int) -> int:
    return feature * _VALUES + min(value, _VALUES - 1)


@compiled
def _honours(table: Table, cards: int, suit: int, first: int) -> int:
    """Which of three ranks are held, counting down from `first` below the suit's top."""
    top = (highest(table.pack[suit]) & ~1) - 2 * first
    return int((cards >> top & 3 != 0) + 2 * (cards >> top - 2 & 3 != 0) + 4 * (cards >> top - 4 & 3 != 0))


@compiled
def _rank(table: Table, cards: int, suit: int) -> int:
    """Of the lowest card, in steps above the suit's lowest. 14 if there is none."""
    return int(min((lowest(cards) >> 1) - (lowest(table.pack[suit]) >> 1), 13)) if cards else 14


@compiled
def _plain_suit(table: Table, cards: int, suit: int) -> tuple[int, ...]:
    """The three plain suits share their rows."""
    rest = cards & cards - 1
    return (
        _row(0, 8 * min(count(cards), 7) + _honours(table, cards, suit, 0)),
        _row(1, 15 * min(count(cards) // 2, 3) + _rank(table, cards, suit)),
        _row(2, 8 * (_rank(table, rest, suit) // 2) + _rank(table, rest & rest - 1, suit) // 2),
    )


@compiled
def hand_features(table: Table, state: State, seat: int) -> tuple[int, ...]:
    """Only bids made before this seat's count, so it also serves for judging a bid afterwards.

    An estimate is of the seat's own cards, whatever has been said, so it is rated as an opening bid.
    """
    partners, rivals, heard, rival_nils, other = -1, 0, 0, 0, left_of(table, table.dealer)
    while other != seat and not table.as_team:
        if has(table.mates[seat], other):
            partners = max(partners, 0) + max(state.bids[other], 0)
        else:
            rivals, heard = rivals + max(state.bids[other], 0), heard + 1
            rival_nils |= has(state.nil_bidders, other)
        other = left_of(table, other)

    trumps = state.held[seat, TRUMPS]
    top_cards = 0  # shows both copies of an honour, which the patterns do not
    for suit in range(4):
        top_cards += count(state.held[seat, suit] >> (highest(table.pack[suit]) & ~1) - 2)
    return (
        _plain_suit(table, state.held[seat, 0], 0)
        + _plain_suit(table, state.held[seat, 1], 1)
        + _plain_suit(table, state.held[seat, 2], 2)
        + (
            _row(3, 8 * min(count(trumps), 7) + _honours(table, trumps, TRUMPS, 0)),
            _row(4, 8 * min(count(trumps), 7) + _honours(table, trumps, TRUMPS, 3)),
            _row(5, 15 * min(count(trumps) // 2, 3) + _rank(table, trumps, TRUMPS)),
            _row(6, count(trumps)),
            _row(7, top_cards),
            _row(8, partners + 1),
            _row(9, 16 * min(heard, 3) + min(rivals, 15)),
            _row(10, 2 * heard + rival_nils + 16 * table.bidding),
            _row(11, 3 * table.players + table.team_size),
            _row(
                12, min(table.nil // 50, 3) + 4 * (table.nil_pass > 0) + 8 * has(table.free_bags, table.side_of[seat])
            ),
            _row(13, count(table.pack[TRUMPS])),
        )
    )


@compiled
def bid_features(bid: int) -> tuple[int, ...]:
    return (_row(14, bid),)


@compiled
def list_bids(table: Table, state: State, seat: int, options: Options) -> None:
    """The legal bids, leaving out those far beyond any hand."""
    legal, options.count = legal_bids(table, state, seat), 0
    most = max(lowest(legal & ~1 | 1 << 62) % 62, 2 * table.tricks // table.players + 3)
    for bid in range(most + 1):
        if has(legal, bid):
            options.choices[options.count] = bid
            options.count += 1


@compiled
def rate_bids(table: Table, state: State, seat: int, net: Net, options: Options) -> None:
    hand = hand_features(table, state, seat)
    for index in range(options.count):
        options.ratings[index] = rate(net, hand + bid_features(options.choices[index]))
