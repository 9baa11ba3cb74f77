"""Whose turn it is to bid, and what they may say: a bid, an estimate or "misdeal"."""

from games.engine.actions import BLIND_CONTRACTS, BLIND_NIL, MOST_POSSIBLES, NIL, Bid, Say
from games.engine.cards import JOKERS, SPADES, Cards
from games.engine.hand import Bids, Estimates, Hand
from games.engine.rules import Rules


def contract_of(rules: Rules, bids: Bids, side: int) -> int:
    return sum(bid.tricks for seat in rules.seats_of(side) if (bid := bids[seat]))


def blind_bids_open(rules: Rules, totals: tuple[int, ...], side: int) -> bool:
    return bool(rules.blind_nil or rules.blind_six) and max(totals) - totals[side] >= rules.blind_behind


def still_to_bid(rules: Rules, bids: Bids, seat: int) -> bool:
    return bids[seat] is None and not any(_is_for_the_side(rules, bids[partner]) for partner in rules.partners_of(seat))


def _is_for_the_side(rules: Rules, bid: Bid | None) -> bool:
    return bid is not None and not bid.nil and (bid.blind or rules.bids_as_team)


def next_bidder(rules: Rules, bids: Bids, dealer: int, said: Estimates = ()) -> int | None:
    waiting = [seat for seat in rules.clockwise_after(dealer) if still_to_bid(rules, bids, seat)]
    if not rules.bids_as_team:
        return next(iter(waiting), None)
    for first in rules.clockwise_after(dealer)[: rules.sides]:
        if pair := [seat for seat in waiting if rules.side_of(seat) == rules.side_of(first)]:
            # Each speaks, and then the first who is not nil bids for both.
            return next((seat for seat in pair if not said[seat]), pair[0])
    return None


def is_to_estimate(rules: Rules, hand: Hand, seat: int) -> bool:
    """For the seat whose turn it is: whether it speaks for its own cards, and not yet for its side."""
    return rules.bids_as_team and hand.said[seat] is None


def legal_estimates(rules: Rules, hand: Hand, seat: int) -> tuple[Say, ...]:
    if not is_to_estimate(rules, hand, seat):
        return ()
    sure, possibles = range(rules.tricks_in_hand + 1), range(MOST_POSSIBLES + 1)
    candidates = (Say(tricks, more) for tricks in sure for more in possibles)
    return tuple(estimate for estimate in candidates if estimate_fault(rules, hand, seat, estimate) is None)


def estimate_fault(rules: Rules, hand: Hand, seat: int, estimate: Say) -> str | None:
    if not rules.bids_as_team:
        return "cannot give an estimate at this table: each player bids alone"
    if hand.said[seat]:
        return "must bid the side's contract now"
    if seat in hand.face_down:
        return "must look at the cards before giving an estimate"
    if estimate.sure < 0 or not 0 <= estimate.possibles <= MOST_POSSIBLES:
        return f"must give a number of sure tricks, and 0 to {MOST_POSSIBLES} possibles"
    if estimate.sure + estimate.possibles > rules.tricks_in_hand:
        return f"cannot count on more than the {rules.tricks_in_hand} tricks in a hand"
    return None


def legal_bids(rules: Rules, hand: Hand, seat: int) -> tuple[Bid, ...]:
    candidates = (NIL, *map(Bid, range(rules.tricks_in_hand + 1)), BLIND_NIL, *blind_contracts(rules))
    return tuple(bid for bid in candidates if bid_fault(rules, hand, seat, bid) is None)


def blind_contracts(rules: Rules) -> tuple[Bid, ...]:
    return tuple(bid for bid in BLIND_CONTRACTS if rules.blind_six and rules.blind_from <= bid.tricks <= rules.blind_to)


def bid_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    """Why the seat whose turn it is may not make this bid, or None if it may."""
    if (bid.nil or bid.blind or bid.tricks < 0) and bid not in (NIL, BLIND_NIL, *BLIND_CONTRACTS):
        return "must bid a number of tricks, nil, blind-nil or blind-6"
    if bid.blind:
        if fault := _blind_fault(rules, hand, seat, bid):
            return fault
    elif seat in hand.face_down:
        return "must look at the cards before making an ordinary bid"
    if bid.nil and not rules.nil:
        return "cannot bid nil at this table"
    if rules.bids_as_team and (fault := _team_fault(rules, hand, seat, bid)):
        return fault
    if not bid.nil and bid.tricks < rules.min_bid:
        return f"must bid at least {rules.min_bid}" + (", or nil" if rules.nil else "")
    if rules.nil and not bid.nil and not bid.tricks:
        return "must bid at least 1 for the side" if rules.bids_as_team else "must bid nil, not 0, to take no tricks"
    if rules.bidding in ("mirror", "whiz"):
        return _trump_count_fault(rules, hand, seat, bid)
    return _contract_fault(rules, hand, seat, bid)


def _blind_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    if not (rules.blind_nil if bid.nil else bid in blind_contracts(rules)):
        return f"cannot bid {bid.call} at this table"
    if seat not in hand.face_down:
        return "cannot bid blind after seeing the cards"
    # A partner who has bid has seen the cards too, so this also keeps a blind contract for the first bidder.
    if bid.is_blind_contract and not hand.face_down.issuperset(rules.partners_of(seat)):
        return f"cannot bid {bid.call} once a partner has seen the cards"
    return None


def _team_fault(rules: Rules, hand: Hand, seat: int, bid: Bid) -> str | None:
    if not is_to_estimate(rules, hand, seat):
        return "must bid the side's contract now, as a number" if bid.nil else None
    return None if bid.nil or bid.blind else "must give an estimate before the side's contract is bid"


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

    to_come = 0 if _is_for_the_side(rules, bid) else partner_bids.count(None)
    if rules.bidding == "suicide":
        if any(other and other.nil == bid.nil for other in partner_bids):
            return f"must bid {'a number' if bid.nil else 'nil'}: exactly one of each pair bids nil"
        to_come = to_come if bid.nil else 0
    is_short = contract < rules.min_team_bid
    if is_short and not to_come:
        return f"must bring the side's contract to at least {rules.min_team_bid}"
    # Partners can go nil if there is no room, unless one of them is needed to reach the side's least.
    numbers_to_come = int(is_short) if rules.nil else to_come
    if contract + numbers_to_come * rules.min_bid > rules.tricks_in_hand:
        return f"must leave room for a partner's least bid of {rules.min_bid}"
    return None


def misdeal_fault(rules: Rules, hand: Hand, seat: int) -> str | None:
    """Why the seat whose turn it is to bid may not call a misdeal, or None if it may."""
    if rules.misdeal == "never":
        return "cannot call a misdeal at this table"
    if hand.said and hand.said[seat]:
        return "cannot call a misdeal after speaking"
    if seat in hand.face_down:  # before the cards are considered, or the answer would give them away
        return "must look at the cards before calling a misdeal"
    if not any(map(rules.ranking.is_trump, hand.held[seat])):
        return None
    if rules.misdeal == "no-trumps":
        return "cannot call a misdeal while holding a trump"
    return "cannot call a misdeal while holding a trump and a face card" if _has_a_face(hand.held[seat]) else None


def _has_a_face(cards: Cards) -> bool:
    return any(card in JOKERS or card[0] in "JQKA" for card in cards)
