"""The medium bot's bid: the one worth most points, unless the score calls for another."""

from math import sqrt
from statistics import NormalDist

from games.bots.counting import Count
from games.bots.judging import bid_above_usual, certain_trumps, expected_tricks, nil_chance
from games.bots.outlook import LAST_SET, bag_cost, fair_share, loses_if_made, set_loses_game, wins_if_made
from games.bots.passing import after_passing
from games.bots.position import Position
from games.engine import NIL, SPADES, Bid, scoring
from games.engine.bidding import still_to_bid
from games.engine.scoring import TRICK_POINTS

_VARIANCE = 0.28  # of the tricks that a seat takes, for each trick of an average hand
_PARTNER_VARIANCE = 0.3  # what each partner adds
_RESERVE = 0.85  # the tricks that a partner can be expected to take beyond their bid
_BAGS_KEPT = 0.6  # the others are ducked, or never add up to a penalty
_SOUND_NIL, _SOUND_NIL_ALONE = 0.65, 0.5  # a seat with no partner puts no other contract at risk
_AVERAGE_NIL = 0.25
_WORTH_A_GAMBLE = 0.25  # better odds than waiting for the leaders to be set
_NIL_RELIEF = 0.5  # the part of a nil bidder's tricks that falls to the partner
_A_NILS_CARD, _A_BLIND_CARD = 0.4, 0.55  # tricks, for each card that a partner passes
_BLIND_RELIEF = 0.25  # the part of an average hand that falls to the partner of a blind nil


def choose_bid(position: Position) -> Bid:
    numbers = [bid for bid in position.legal_bids if not bid.nil]
    if not numbers:
        return NIL
    prospects = _Prospects(position)
    plain = prospects.best_number(numbers)
    if position.rules.bidding == "suicide" and NIL in position.legal_bids:
        # One of the pair must go nil: the only question is whose hand is likelier to make it.
        return NIL if prospects.chance(NIL) > _AVERAGE_NIL else plain
    if wins_if_made(position, plain) and prospects.chance(plain) >= 0.5:
        return plain

    if _falls_short(position, plain):
        # A partner who has yet to bid is better placed to stretch the contract.
        options = [bid for bid in position.legal_bids if bid.nil or not prospects.partners_to_bid]
        likely = [bid for bid in options if prospects.chance(bid) >= _WORTH_A_GAMBLE]
        if rescues := [bid for bid in likely if not _falls_short(position, bid)]:
            return max(rescues, key=prospects.chance)
    return NIL if NIL in position.legal_bids and prospects.favours_nil(plain) else plain


def _falls_short(position: Position, bid: Bid) -> bool:
    """Whether the game is lost though this bid is made. It is not if making it leaves the opponents too few tricks."""
    rules = position.rules
    unheard = sum(still_to_bid(rules, position.view.bids, seat) for seat in position.opponents)
    claimed = sum(map(position.contract, range(rules.sides))) + unheard + bid.tricks
    return loses_if_made(position, bid) and not (rules.sides == 2 and claimed > rules.tricks_in_hand)


def contract_points(position: Position, bid: Bid, made: bool) -> int:
    """What the side's contract, with this bid in it, scores if made exactly or if set."""
    contract = position.contract(position.side) + bid.tricks
    return scoring.contract_points(position.rules, contract, made, blind=bid.is_blind_contract)


class _Prospects:
    """What this hand can expect from each bid."""

    def __init__(self, position: Position) -> None:
        rules, count = position.rules, Count(position)
        self._position = position
        self.partners_to_bid = [seat for seat in position.partners if still_to_bid(rules, position.view.bids, seat)]
        self._tricks = expected_tricks(position, count) + _table_talk(position) + _tricks_from_nils(position)
        self._still_to_come = 0 if rules.bidding == "suicide" else int(fair_share(rules)) * len(self.partners_to_bid)
        self._sure_tricks = certain_trumps(count, position.holding(SPADES))
        spread = sqrt(_VARIANCE * fair_share(rules) + _PARTNER_VARIANCE * len(position.partners))
        self._towards_bid = NormalDist(self._tricks + _RESERVE * _reserves(position), spread)
        self._nil_chance = 0.0
        if NIL in position.legal_bids:
            self._nil_chance = nil_chance(position, count, after_passing(position, count, rules.nil_pass))

    def chance(self, bid: Bid) -> float:
        if bid.nil:
            return self._nil_chance
        if not self._position.partners and bid.tricks <= self._sure_tricks:
            return 1.0
        return 1 - self._towards_bid.cdf(bid.tricks - 0.5)

    def best_number(self, numbers: list[Bid]) -> Bid:
        """Only bids near the hand's strength are weighed: where a set costs little, a wild one would look as good."""
        nearest = min(numbers, key=lambda bid: abs(bid.tricks - self._tricks))
        near = [bid for bid in numbers if abs(bid.tricks - self._tricks) <= 2.5 and bid.tricks >= self._sure_tricks]
        return max(near or [nearest], key=self.worth)

    def worth(self, bid: Bid) -> float:
        """The points that a number bid should bring the side."""
        position, rules = self._position, self._position.rules
        chance = self.chance(bid)
        # A set also costs whatever the partners go on to bid.
        staked = Bid(bid.tricks + self._still_to_come)
        points = chance * contract_points(position, staked, made=True)
        points += (1 - chance) * contract_points(position, staked, made=False)
        if rules.sets_in_a_row and set_loses_game(position):
            points -= (1 - chance) * LAST_SET
        bags = sum(self.chance(Bid(bid.tricks + over)) for over in range(1, 6))
        return points - bags * _BAGS_KEPT * bag_cost(rules)

    def favours_nil(self, plain: Bid) -> bool:
        position, rules = self._position, self._position.rules
        if any(map(position.bid_nil, position.partners)):
            return False
        nil_worth = rules.nil * (2 * self._nil_chance - 1)
        if position.partners:
            contract = position.contract(position.side) + self._still_to_come
            # A partner who is left to reach the minimum alone is likely to be set.
            shortfall = max(0, rules.min_team_bid - contract - 1)
            nil_worth += TRICK_POINTS * (contract + _NIL_RELIEF * self._tricks - 4 * shortfall)
        # Whiz offers only two bids, and the number may be the worse gamble.
        least = _SOUND_NIL if position.partners else _SOUND_NIL_ALONE
        sound = self._nil_chance >= least or (self._nil_chance > 0 and self.chance(plain) < 0.5)
        return sound and nil_worth > self.worth(plain)


def _reserves(position: Position) -> int:
    """How many partners bid a number of their own choosing, and so keep something in hand."""
    if position.rules.bidding != "free":
        return 0
    return sum(not position.bid_nil(seat) for seat in position.partners)


def _table_talk(position: Position) -> float:
    """The tricks to add for what the bids so far say: strength elsewhere leaves fewer for this hand."""
    rules = position.rules
    return -sum(bid_above_usual(rules, bid) for bid in position.view.bids) * 0.6 / rules.players


def _tricks_from_nils(position: Position) -> float:
    """What a partner on nil hands over: the cards passed and, from an unseen hand, the tricks that it must duck."""
    rules = position.rules
    blind = _BLIND_RELIEF * fair_share(rules) + _A_BLIND_CARD * rules.blind_nil_pass
    nils = (bid for seat in position.partners if (bid := position.view.bids[seat]) and bid.nil)
    return sum(blind if bid.blind else _A_NILS_CARD * rules.nil_pass for bid in nils)
