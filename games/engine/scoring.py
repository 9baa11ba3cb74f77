"""What a finished hand is worth, line by line."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.actions import Bid
from games.engine.bidding import contract_of
from games.engine.hand import Bids
from games.engine.rules import Rules

TRICK_POINTS = 10


class Item(StrEnum):
    CONTRACT_MADE = "contract-made"
    CONTRACT_SET = "contract-set"
    NIL_MADE = "nil-made"
    NIL_FAILED = "nil-failed"
    BAGS = "bags"
    BAG_PENALTY = "bag-penalty"
    TRICKS = "tricks"  # of a hand that bids itself
    BOSTON = "boston"


@dataclass(frozen=True, slots=True)
class ScoreLine:
    """One line of a score. `count` is the tricks, bags or penalties behind it; `seat` is a nil's bidder."""

    item: Item
    points: int
    count: int
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class SideScore:
    """One side's hand, with its total and its bag count afterwards."""

    contract: int
    lines: tuple[ScoreLine, ...]
    total: int
    bags: int
    is_penalised: bool = False  # as for a renege with real cards: it is set, and its tricks earn nothing

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    @property
    def was_set(self) -> bool:
        return any(line.item is Item.CONTRACT_SET for line in self.lines)


@dataclass(frozen=True, slots=True)
class HandScore:
    bids: Bids
    tricks: tuple[int, ...]
    sides: tuple[SideScore, ...]


def score_hand(
    rules: Rules,
    bids: Bids,
    tricks: tuple[int, ...],
    totals: tuple[int, ...],
    bags: tuple[int, ...],
    penalised: int | None = None,
) -> HandScore:
    sides = (
        score_side(rules, bids, tricks, side, totals[side], bags[side], side == penalised)
        for side in range(rules.sides)
    )
    return HandScore(bids, tricks, tuple(sides))


def score_side(
    rules: Rules, bids: Bids, tricks: tuple[int, ...], side: int, total: int, bags: int, is_penalised: bool = False
) -> SideScore:
    seats = rules.seats_of(side)
    taken = tricks_of(rules, tricks, side)
    has_bonus = rules.boston and is_boston(rules, tricks, side) and not is_penalised
    boston = [ScoreLine(Item.BOSTON, rules.boston, taken)] if has_bonus else []
    if not any(bids):
        lines = (
            [ScoreLine(Item.CONTRACT_SET, 0, taken)]
            if is_penalised
            else [ScoreLine(Item.TRICKS, TRICK_POINTS * taken, taken), *boston]
        )
        return SideScore(0, tuple(lines), total + sum(line.points for line in lines), bags, is_penalised)

    nil_lines = []
    for seat in seats:
        if (bid := bids[seat]) and bid.nil:
            value = rules.blind_nil if bid.blind else rules.nil
            item, points = (Item.NIL_FAILED, -value) if nil_has_failed(bid, tricks[seat]) else (Item.NIL_MADE, value)
            nil_lines.append(ScoreLine(item, points, tricks[seat], seat))

    contract = contract_of(rules, bids, side)
    counted = tricks_towards_contract(rules, bids, tricks, side)
    made = contract_is_made(rules, bids, tricks, side) and not is_penalised
    new_bags = 0 if is_penalised else bags_taken(rules, bids, tricks, side)

    lines = []
    if contract:
        blind = is_blind_contract(rules, bids, side)
        item = Item.CONTRACT_MADE if made else Item.CONTRACT_SET
        lines.append(ScoreLine(item, contract_points(rules, contract, made, blind), counted))
    lines += nil_lines + boston
    if new_bags:
        lines.append(ScoreLine(Item.BAGS, new_bags * rules.bag_value if made else 0, new_bags))
    if rules.bag_limit:
        penalties, bags = divmod(new_bags + (0 if rules.fixed_hands else bags), rules.bag_limit)
        if penalties and rules.bags_reset:
            penalties, bags = 1, 0
        if penalties:
            lines.append(ScoreLine(Item.BAG_PENALTY, -penalties * rules.bag_penalty, penalties))
    total += sum(line.points for line in lines)
    return SideScore(contract, tuple(lines), total, 0 if rules.fixed_hands else bags, is_penalised)


# These also answer for a hand that is still being played.


def tricks_of(rules: Rules, tricks: tuple[int, ...], side: int) -> int:
    return sum(tricks[seat] for seat in rules.seats_of(side))


def is_boston(rules: Rules, tricks: tuple[int, ...], side: int) -> bool:
    return tricks_of(rules, tricks, side) == rules.tricks_in_hand


def is_blind_contract(rules: Rules, bids: Bids, side: int) -> bool:
    return any(bid.is_blind_contract for seat in rules.seats_of(side) if (bid := bids[seat]))


def nil_has_failed(bid: Bid | None, tricks: int) -> bool:
    return bool(bid and bid.nil and tricks)


def contract_is_made(rules: Rules, bids: Bids, tricks: tuple[int, ...], side: int) -> bool:
    return tricks_towards_contract(rules, bids, tricks, side) >= contract_of(rules, bids, side)


def contract_is_out_of_reach(rules: Rules, bids: Bids, tricks: tuple[int, ...], side: int) -> bool:
    left = rules.tricks_in_hand - sum(tricks)
    return tricks_towards_contract(rules, bids, tricks, side) + left < contract_of(rules, bids, side)


def bags_taken(rules: Rules, bids: Bids, tricks: tuple[int, ...], side: int) -> int:
    if not any(bids):
        return 0
    bags = max(0, tricks_towards_contract(rules, bids, tricks, side) - contract_of(rules, bids, side))
    if rules.failed_nil_tricks == "bags":
        bags += sum(tricks[seat] for seat in rules.seats_of(side) if nil_has_failed(bids[seat], tricks[seat]))
    return bags


def tricks_towards_contract(rules: Rules, bids: Bids, tricks: tuple[int, ...], side: int) -> int:
    nils_help = rules.failed_nil_tricks == "help"
    return sum(tricks[seat] for seat in rules.seats_of(side) if nils_help or not ((bid := bids[seat]) and bid.nil))


def contract_points(rules: Rules, contract: int, made: bool, blind: bool = False) -> int:
    won, lost = TRICK_POINTS * contract, rules.set_penalty * contract
    if rules.ten_for_200 and contract >= 10:
        won, lost = rules.ten_points, lost if rules.ten_set_points is None else rules.ten_set_points
    return (won if made else -lost) * (2 if blind else 1)
