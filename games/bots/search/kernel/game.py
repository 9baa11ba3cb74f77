"""Bidding and trick play on bitboards. Tests hold it to the engine."""

from games.bots.search.kernel.compiling import compiled, count, highest, lowest
from games.bots.search.kernel.layout import (
    ALL_LOW_CLUBS,
    CLUB_FLOOR,
    CLUBS,
    HELP,
    HIGH_BID,
    LOW_CLUB,
    MIRROR,
    NO_BID,
    NOT_YET,
    SUICIDE,
    SUITS,
    TRUMPS,
    WHIZ,
    State,
    Table,
)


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
    if must_play_lowest_club(table, state):
        return 1 << CLUBS
    if state.in_trick and has(held, state.led):
        return int(1 << state.led)
    return held & ~(1 << TRUMPS) or held if _trumps_are_barred(table, state) else held


@compiled
def must_play_lowest_club(table: Table, state: State) -> bool:
    if table.opening_lead < LOW_CLUB or state.tricks_left < table.tricks or not state.held[state.to_act, CLUBS]:
        return False
    return bool(table.opening_lead == ALL_LOW_CLUBS or not state.in_trick)


@compiled
def _trumps_are_barred(table: Table, state: State) -> bool:
    """For a seat that is not following suit, and holds anything else."""
    if not table.first_trick_trumps and state.tricks_left == table.tricks:
        return True
    return not (state.in_trick or state.broken or table.may_lead_trumps)


@compiled
def play(table: Table, state: State, card: int) -> None:
    seat, suit, bit = state.to_act, card >> 6, 1 << (card & 63)
    if suit == CLUBS and must_play_lowest_club(table, state):
        state.void[seat] |= (card & ~1) << CLUB_FLOOR
    elif suit == TRUMPS and not (state.in_trick and state.led == TRUMPS) and _trumps_are_barred(table, state):
        state.void[seat] |= (1 << TRUMPS) - 1
    state.held[seat, suit] &= ~bit
    state.unplayed[suit] &= ~bit
    if not state.in_trick:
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
    """A mask of the ordinary bids open to a seat whose turn it is, or of its estimates if it is to give one."""
    if table.as_team:
        return _legal_for_team(table, state, seat)
    if table.bidding in (MIRROR, WHIZ):
        return int(1 << count(state.held[seat, TRUMPS]) | (table.bidding == WHIZ))
    contract = state.owed[table.side_of[seat]]
    within_cap: int = (2 << table.tricks - contract) - 1
    reaches_minimum: int = -1 << max(0, table.min_team_bid - contract)
    to_come = 0
    for other in range(table.players):
        to_come += has(table.mates[seat], other) and state.bids[other] == NOT_YET
    last = not to_come
    if table.min_bid:
        within_cap &= _keeping_to_min_bid(table, contract, to_come)
    if table.bidding != SUICIDE:
        return within_cap & reaches_minimum if last else within_cap
    if last and not state.nil_bidders & table.mates[seat]:
        return 1
    return within_cap & reaches_minimum & ~1 | (not last)


@compiled
def _keeping_to_min_bid(table: Table, contract: int, to_come: int) -> int:
    """The bids that are high enough, and leave room for the partners who will have to bid a number."""
    legal = 0
    for bid in range(table.tricks + 1):
        numbers = min(to_come, int(contract + bid < table.min_team_bid)) if table.nil else to_come
        is_enough = bid >= table.min_bid or (table.nil and not bid)
        if is_enough and contract + bid + numbers * table.min_bid <= table.tricks:
            legal |= 1 << bid
    return legal


@compiled
def _legal_for_team(table: Table, state: State, seat: int) -> int:
    every: int = (2 << table.tricks) - 1
    if state.said[seat] != NOT_YET:
        return int(every & -1 << max(table.min_team_bid, int(table.nil > 0)))
    return every & ~1 if table.min_team_bid and state.nil_bidders & table.mates[seat] else every


@compiled
def place_bid(table: Table, state: State, seat: int, bid: int, blind: bool) -> None:
    """In team bidding, a number is the side's contract."""
    state.bids[seat] = bid
    state.owed[table.side_of[seat]] += bid
    state.blind |= blind << seat
    if table.nil and not bid:
        state.nil_bidders |= 1 << seat
        state.nils |= 1 << seat
        state.said[seat] = 0
    elif table.as_team:
        partner = lowest(table.mates[seat])
        if not has(state.nil_bidders, partner):
            state.bids[seat] = own_share(bid, state.said[seat], state.said[partner])
            state.bids[partner] = bid - state.bids[seat]
    elif blind:
        state.bids[lowest(table.mates[seat])] = NO_BID


@compiled
def own_share(contract: int, said: int, partner_said: int) -> int:
    """Of a pair's contract. What it adds to their estimates, or takes off, is split between them."""
    return min(max((contract + said - partner_said + 1) // 2, 0), contract)


@compiled
def opening_leader(table: Table, state: State) -> int:
    leader, best, sides_heard = left_of(table, table.dealer), -100, 0
    for step in range(0 if table.opening_lead < HIGH_BID else table.players):
        seat = (table.dealer + 1 + step) % table.players
        side, claim = table.side_of[seat], max(state.bids[seat], 0)
        if table.opening_lead >= LOW_CLUB:
            claim = -(lowest(state.held[seat, CLUBS]) >> 1)
        elif table.as_team and not (table.bids_itself or has(state.nil_bidders, seat)):
            claim = 0 if has(sides_heard, side) else state.owed[side]  # the first of a pair bid for both
            sides_heard |= 1 << side
        if claim > best:
            leader, best = seat, claim
    return leader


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
