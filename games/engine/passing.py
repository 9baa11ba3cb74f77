"""The exchange of cards between a nil bidder and their partner."""

from typing import NamedTuple

from games.engine.hand import Bids
from games.engine.rules import Rules


class Parcel(NamedTuple):
    """Cards that travel together. `span` says which of the hand's passes they are."""

    giver: int
    receiver: int
    span: range


def parcels(rules: Rules, bids: Bids, dealer: int) -> list[Parcel]:
    """Every parcel that these bids call for, in order: one there and one back for each pair that exchanges."""
    found: list[Parcel] = []
    for seat in rules.clockwise_after(dealer):
        bid = bids[seat]
        count = (rules.blind_nil_pass if bid.blind else rules.nil_pass) if bid and bid.nil else 0
        if count and all(parcel.giver != seat for parcel in found):
            (partner,) = rules.partners_of(seat)
            for giver, receiver in (seat, partner), (partner, seat):
                start = found[-1].span.stop if found else 0
                found.append(Parcel(giver, receiver, range(start, start + count)))
    return found


def open_parcel(rules: Rules, bids: Bids, dealer: int, passed: int) -> Parcel | None:
    """The parcel that the next card goes into, after `passed` cards."""
    return next((parcel for parcel in parcels(rules, bids, dealer) if passed in parcel.span), None)
