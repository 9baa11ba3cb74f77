"""Bidding and trick play on bitboards. Tests hold it to the engine."""

from games.bots.search.kernel.compiling import compiled, count, highest, lowest
from games.bots.search.kernel.layout import HELP, MIRROR, NO_BID, NOT_YET, SUICIDE, SUITS, TRUMPS, WHIZ, State, Table


@compiled
def has(mask: int, index: int) -> int:
    return mask >> index & 1


@compiled
def left_of(table: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0


@compiled
def equal_or_above(bit: int) -> int:
    return -1 << (bit & ~1)


@compiled
def beats(card: int, best: int) -> bool:
    """Of two copies of a card, the later wins."""
    return card >> 1 >= best >> 1 if card >> 6 == best >> 6 else card >> 6 == TRUMPS


@compiled
def playable_suits(table: Table, state: State) -> int:
    held = 0
    for suit in range(SUITS):
        held |= (state.held[state.to_act, suit] != 0) << suit
    if state.in_trick:
        return held & 1 << state.led or held
    return held if state.broken or table.may_lead_trumps else held & ~(1 << TRUMPS) or held


@compiled
def play(table: Table, state: State, card: int) -> None:
    seat, suit, bit = state.to_act, card >> 6, 1 << (card & 63)
    state.held[seat, suit] &= ~bit
    state.unplayed[suit] &= ~bit
    if not state.in_trick:
        if suit == TRUMPS and not (state.broken or table.may_lead_trumps):
            state.void[seat] |= (1 << TRUMPS) - 1
        state.led = suit
    elif suit != state.led:
        state.void[seat] |= 1 << state.led
        state.broken |= suit == TRUMPS
    if not state.in_trick or beats(card, state.best):
        state.best, state.best_seat = card, seat
    state.in_trick += 1
    state.to_act = left_of(table, seat)
    if state.in_trick == table.players:
        _gather_trick(table, state)


@compiled
def _gather_trick(table: Table, state: State) -> None:
    winner = state.to_act = state.best_seat
    state.in_trick = 0
    state.tricks_left -= 1
    state.taken[winner] += 1
    state.nils &= ~(1 << winner)
    if table.failed_nil_tricks == HELP or not has(state.nil_bidders, winner):
        state.owed[table.side_of[winner]] -= 1


@compiled
def legal_bids(table: Table, state: State, seat: int) -> int:
    """A mask of the ordinary bids open to a seat whose turn it is."""
    if table.bidding in (MIRROR, WHIZ):
        return int(1 << count(state.held[seat, TRUMPS]) | (table.bidding == WHIZ))
    contract = state.owed[table.side_of[seat]]
    within_cap: int = (2 << table.tricks - contract) - 1
    reaches_minimum: int = -1 << max(0, table.min_team_bid - contract)
    last = True
    for other in range(table.players):
        last &= not (has(table.mates[seat], other) and state.bids[other] == NOT_YET)
    if table.bidding != SUICIDE:
        return within_cap & reaches_minimum if last else within_cap
    if last and not state.nil_bidders & table.mates[seat]:
        return 1
    return within_cap & reaches_minimum & ~1 | (not last)


@compiled
def place_bid(table: Table, state: State, seat: int, bid: int, blind: bool) -> None:
    state.bids[seat] = bid
    state.owed[table.side_of[seat]] += bid
    state.blind |= blind << seat
    if table.nil and not bid:
        state.nil_bidders |= 1 << seat
        state.nils |= 1 << seat
    elif blind:
        state.bids[lowest(table.mates[seat])] = NO_BID


@compiled
def exchange_cards(table: Table, state: State) -> None:
    """A rough passing, for weighing a nil: the bidder's highest cards go, and the partner's lowest come back."""
    done = 0
    for step in range(table.players):
        seat = (table.dealer + 1 + step) % table.players
        cards = table.blind_nil_pass if has(state.blind, seat) else table.nil_pass
        if cards and has(state.nil_bidders & ~done, seat):
            done |= table.mates[seat]
            partner = lowest(table.mates[seat])
            for _ in range(cards):
                _pass_one(state, seat, partner, False)
            for _ in range(cards):
                _pass_one(state, partner, seat, True)


@compiled
def _pass_one(state: State, giver: int, receiver: int, back: bool) -> None:
    best, chosen = -1000, 0
    for suit in range(SUITS):
        cards = state.held[giver, suit]
        if cards:
            # A suit is as dangerous as its lowest card, and trumps cannot be thrown away.
            danger = lowest(cards) + highest(cards) + 20 * (suit == TRUMPS)
            urge = -lowest(cards) - 40 * (suit == TRUMPS) if back else danger
            if urge > best:
                best, chosen = urge, suit
    cards = state.held[giver, chosen]
    bit = 1 << (lowest(cards) if back else highest(cards))
    state.held[giver, chosen] ^= bit
    state.held[receiver, chosen] |= bit
