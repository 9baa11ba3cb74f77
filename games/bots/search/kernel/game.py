"""Bidding and trick play on bitboards. Tests hold it to the engine."""

from games.bots.search.kernel.compiling import compiled, count, lowest
from games.bots.search.kernel.layout import (
    ALL_LOW_CLUBS,
    CLUB_FLOOR,
    CLUBS,
    HELP,
    HIGH_BID,
    LED,
    LOW_CLUB,
    MIRROR,
    NO_BID,
    NOT_YET,
    SUICIDE,
    SUITS,
    THREW,
    TOOK_THE_LEAD,
    TRUMPS,
    WENT_UNDER,
    WHIZ,
    State,
    Table,
)

_SCATTER = 0x2545F4914F6CDD1D  # odd, with its bits well mixed


@compiled
def has(mask: int, index: int) -> int:
    return mask >> index & 1


@compiled
def slot_for(key: int, slots: int) -> int:
    """In a cache whose size is a power of two."""
    return key * _SCATTER >> 40 & slots - 1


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
    _notice(table, state, card)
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
        state.to_act, state.in_trick = state.best_seat, 0
        win_tricks(table, state, state.best_seat, 1)


@compiled
def _notice(table: Table, state: State, card: int) -> None:
    """Keep what the card suggests, for the policy. None of it binds a sampled deal."""
    seat, suit, bit = state.to_act, card >> 6, card & 63
    if not state.in_trick:
        state.opener[suit] = state.opener[suit] if state.rounds[suit] else seat
        state.rounds[suit] += 1
        state.last[seat, suit] = 64 * LED + bit
        return
    wins, follows = beats(card, state.best), suit == state.led
    state.last[seat, suit] = 64 * (TOOK_THE_LEAD if wins else WENT_UNDER if follows else THREW) + bit
    winners = equal_or_above(state.best & 63) if state.best >> 6 == suit else 0
    if not follows:
        state.lacks[seat, state.led] = -1
        state.void_seats[state.led] |= 1 << seat
    if has(state.nils, seat):  # it plays its highest loser
        state.lacks[seat, suit] |= ~winners & (-int(follows) if wins else equal_or_above(bit + 2))
    elif not (wins or state.nils or has(table.mates[seat], state.best_seat)):
        is_its_sides_last = state.in_trick + table.sides >= table.players
        state.lacks[seat, suit] |= winners if is_its_sides_last and state.owed[table.side_of[seat]] > 0 else 0


@compiled
def win_tricks(table: Table, state: State, winner: int, tricks: int) -> None:
    state.tricks_left -= tricks
    state.taken[winner] += tricks
    state.nils &= ~(1 << winner)
    if table.failed_nil_tricks == HELP or not has(state.nil_bidders, winner):
        state.owed[table.side_of[winner]] -= tricks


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
