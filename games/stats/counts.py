"""How a seat played, counted from the engine's score lines. No storage."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine import HandScore, Item, Rules
from games.engine.scoring import ScoreLine, is_blind_contract, is_boston

_CONTRACTS = (Item.CONTRACT_MADE, Item.CONTRACT_SET)


class Counts(NamedTuple):
    """Contracts, bags and Bostons are the side's. Bids and nils are the seat's own."""

    hands: int = 0
    contracts: int = 0
    contracts_made: int = 0
    bids: int = 0
    tricks_bid: int = 0
    tricks_taken: int = 0
    bags: int = 0
    nils: int = 0
    nils_made: int = 0
    partner_nils: int = 0
    nils_covered: int = 0
    opponent_nils: int = 0
    nils_set: int = 0
    bostons: int = 0


def added(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def count_hand(rules: Rules, hand: HandScore, seat: int) -> Counts:
    side = rules.side_of(seat)
    lines = hand.sides[side].lines
    contract = next((line for line in lines if line.item in _CONTRACTS), None)
    nils = {line.seat: line.item is Item.NIL_MADE for it in hand.sides for line in it.lines if line.seat is not None}
    # Someone who is nil too is in no position to cover.
    partners = [] if seat in nils else [made for other, made in nils.items() if rules.side_of(other) == side]
    opponents = [made for other, made in nils.items() if rules.side_of(other) != side]
    aim = None if seat in nils else _bid_and_taken(rules, hand, seat, contract)
    return Counts(
        hands=1,
        contracts=contract is not None,
        contracts_made=contract is not None and contract.item is Item.CONTRACT_MADE,
        bids=aim is not None,
        tricks_bid=aim[0] if aim else 0,
        tricks_taken=aim[1] if aim else 0,
        bags=sum(line.count for line in lines if line.item is Item.BAGS),
        nils=seat in nils,
        nils_made=nils.get(seat, False),
        partner_nils=len(partners),
        nils_covered=partners.count(True),
        opponent_nils=len(opponents),
        nils_set=opponents.count(False),
        bostons=is_boston(rules, hand.tricks, side),
    )


def _bid_and_taken(rules: Rules, hand: HandScore, seat: int, contract: ScoreLine | None) -> tuple[int, int] | None:
    """A bid that one partner makes for both is measured against what both took."""
    side = rules.side_of(seat)
    if rules.bids_as_team or is_blind_contract(rules, hand.bids, side):
        return (hand.sides[side].contract, contract.count) if contract else None
    bid = hand.bids[seat]
    return (bid.tricks, hand.tricks[seat]) if bid else None
