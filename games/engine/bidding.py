"""Which bids a seat may make."""

from games.engine.actions import BLIND_NIL, BLIND_SIX, NIL, Bid
from games.engine.cards import SPADES
from games.engine.hand import Bids, Hand
from games.engine.rules import Rules


def contract_of(rules: Rules, bids: Bids, side: int) -> int:
    return sum(bid.tricks for seat in rules.seats_of(side) if (bid := bids[seat]))


def blind_bids_open(rules: Rules, totals: tuple[int, ...], side: int) -> bool:
    return bool(rules.blind_nil or rules.blind_six) and max(totals) - totals[side] >= rules.blind_behind


def still_to_bid(rules: Rules, bids: Bids, seat: int) -> bool:
    return bids[seat] is None and all(bids[partner] != BLIND_SIX for partner in rules.partners_of(seat))


def next_bidder(rules: Rules, bids: Bids, dealer: int) -> int | None:
    return next((seat for seat in rules.clockwise_after(dealer) if still_to_bid(rules, bids, seat)), None)


def legal_bids(rules: Rules, hand: Hand, seat: int) -> tuple[Bid, ...]:
    candidates = (NIL, *map(Bid, range(rules.tricks_in_hand + 1)), BLIND_NIL, BLIND_SIX)
    return tuple(bid for bid in candidates if bid_fault(rules, hand, seat, bid) is None)


def bid_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    """Why the seat whose turn it is may not make this bid, or None if it may."""
    if bid not in (NIL, BLIND_NIL, BLIND_SIX) and (bid.nil or bid.blind or bid.tricks < 0):
        return "must bid a number of tricks, nil, blind-nil or blind-6"
    if bid.blind:
        if fault := _blind_fault(rules, hand, seat, bid):
            return fault
    elif seat in hand.face_down:
        return "must look at the cards before making an ordinary bid"
    if bid.nil and not rules.nil:
        return "cannot bid nil at this table"
    if rules.nil and not bid.nil and not bid.tricks:
        return "must bid nil, not 0, to take no tricks"
    if rules.bidding in ("mirror", "whiz"):
        return _trump_count_fault(rules, hand, seat, bid)
    return _contract_fault(rules, hand, seat, bid)


def _blind_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    if not (rules.blind_nil if bid.nil else rules.blind_six):
        return f"cannot bid {bid.call} at this table"
    if seat not in hand.face_down:
        return "cannot bid blind after seeing the cards"
    # A partner who has bid has seen the cards too, so this also keeps blind six for the first bidder.
    if bid == BLIND_SIX and not hand.face_down.issuperset(rules.partners_of(seat)):
        return "cannot bid blind-6 once a partner has seen the cards"
    return None


def _trump_count_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    trumps = len(rules.ranking.of_suit(hand.held[seat], SPADES))
    may_go_nil = rules.bidding == "whiz"
    if bid.tricks == trumps or (bid.nil and may_go_nil):
        return None
    return f"must bid the number of trumps held ({trumps or 'nil'})" + (" or nil" if may_go_nil and trumps else "")


def _contract_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    partner_bids = [hand.bids[partner] for partner in rules.partners_of(seat)]
    contract = contract_of(rules, hand.bids, rules.side_of(seat)) + bid.tricks
    if contract > rules.tricks_in_hand:
        return f"cannot take the side's contract to {contract}: a hand has {rules.tricks_in_hand} tricks"

    partner_can_add = None in partner_bids
    if rules.bidding == "suicide":
        if any(other and other.nil == bid.nil for other in partner_bids):
            return f"must bid {'a number' if bid.nil else 'nil'}: exactly one of each pair bids nil"
        partner_can_add = partner_can_add and bid.nil
    if contract < rules.min_team_bid and not partner_can_add:
        return f"must bring the side's contract to at least {rules.min_team_bid}"
    return None
