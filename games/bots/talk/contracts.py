"""The medium bot's team bidding: nil or an estimate, and then a contract on both hands' worth."""

from math import sqrt
from statistics import NormalDist

from games.bots.counting import Count
from games.bots.judging import expected_tricks, nil_chance
from games.bots.outlook import LAST_SET, bag_cost, fair_share, loses_if_made, set_loses_game, wins_if_made
from games.bots.passing import after_passing
from games.bots.position import Position
from games.bots.talk.estimates import believed, honest_estimate
from games.engine import NIL, Bid, Say
from games.engine.scoring import TRICK_POINTS, contract_points

# Of a hand's tricks, for each trick of an average hand: about its holder's count, and where nothing has been said.
_COUNTED_VARIANCE, _UNHEARD_VARIANCE = 0.3, 0.85
_NIL_TRICKS = 0.3  # the share of an average hand that a nil is worth, most of which falls to its partner
_REACH = 2.5  # tricks: where a set costs little, a wilder bid would look as good
_BAGS_KEPT = 0.8  # the others never add up to a penalty
_SOUND_NIL = 0.65
_WORTH_A_GAMBLE = 0.25


def choose_for_team(position: Position) -> Bid | Say:
    if not position.is_to_estimate:
        return choose_contract(position)
    return NIL if NIL in position.legal_bids and _goes_nil(position) else honest_estimate(position)


def choose_contract(position: Position) -> Bid:
    odds, bids = _Odds(position, side_tricks(position)), position.legal_bids
    plain = odds.best(bids)
    # The least that wins the game, but not so little that the bags might undo it.
    enough = (bid for bid in bids if bid.tricks >= plain.tricks - 1 and odds.chance(bid) >= 0.5)
    if winner := next((bid for bid in enough if wins_if_made(position, bid)), None):
        return winner
    if loses_if_made(position, plain):
        rescues = (bid for bid in bids if odds.chance(bid) >= _WORTH_A_GAMBLE and not loses_if_made(position, bid))
        return next(rescues, plain)
    return plain


def side_tricks(position: Position) -> NormalDist:
    """The tricks that this seat's side should take, by its cards and all that has been said.

    Seats that have not spoken share the tricks that nobody has claimed. Once all have, the counts seldom add up to the
    tricks that there are, and the difference is shared out, most to the least certain.
    """
    rules, own = position.rules, expected_tricks(position, Count(position))
    heard = [_worth(position, seat, own) for seat in range(rules.players)]
    unclaimed = max(0.0, rules.tricks_in_hand - sum(hand.mean for hand in heard if hand))
    unheard = NormalDist(unclaimed / max(1, heard.count(None)), sqrt(_UNHEARD_VARIANCE * fair_share(rules)))
    hands = [hand or unheard for hand in heard]
    ours = sum((hands[seat] for seat in position.partners), hands[position.seat])
    everyone = sum(hands[1:], hands[0])
    part = ours.variance / everyone.variance
    mean = ours.mean + part * (rules.tricks_in_hand - everyone.mean)
    return NormalDist(mean, sqrt(ours.variance * (1 - part)) + 0.15)


def _worth(position: Position, seat: int, own: float) -> NormalDist | None:
    rules, view = position.rules, position.view
    bid, said = view.bids[seat], view.said[seat] if view.said else None
    counted = sqrt(_COUNTED_VARIANCE * fair_share(rules))
    if seat == position.seat:
        return NormalDist(own, counted)
    if said:
        tricks = believed(rules, said, own)
        return NormalDist(tricks, counted + min(1.0, (said.sure + said.possibles / 2 - tricks) / 2))
    if bid and bid.nil and not bid.blind:
        return NormalDist(_NIL_TRICKS * fair_share(rules), counted)
    if bid and not bid.blind and rules.bidding == "free":
        return NormalDist(believed(rules, Say(bid.tricks, 1), own), counted)
    return None


def chance_of_nil(position: Position) -> float:
    count = Count(position)
    return nil_chance(position, count, after_passing(position, count, position.rules.nil_pass))


def _goes_nil(position: Position) -> bool:
    chance = chance_of_nil(position)
    if chance < _WORTH_A_GAMBLE or any(map(position.bid_nil, position.partners)):
        return False
    rules, tricks = position.rules, side_tricks(position)
    contracts = tuple(map(Bid, range(max(1, rules.min_team_bid), rules.tricks_in_hand + 1)))
    together = _Odds(position, tricks)
    alone = _Odds(position, tricks - expected_tricks(position, Count(position)) / 2 - 0.5)
    plain = together.best(contracts)
    if wins_if_made(position, plain) and together.chance(plain) >= 0.5:
        return False
    if loses_if_made(position, plain) and not loses_if_made(position, NIL):
        return True
    nil_worth = rules.nil * (2 * chance - 1) + alone.worth(alone.best(contracts))
    return chance >= _SOUND_NIL and nil_worth > together.worth(plain)


class _Odds:
    """What a side that should take `tricks` can expect from each contract."""

    def __init__(self, position: Position, tricks: NormalDist) -> None:
        self._rules, self._tricks = position.rules, tricks
        self._last_set = LAST_SET * set_loses_game(position)

    def chance(self, bid: Bid) -> float:
        return 1 - self._tricks.cdf(bid.tricks - 0.5)

    def best(self, bids: tuple[Bid, ...]) -> Bid:
        nearest = min(bids, key=lambda bid: abs(bid.tricks - self._tricks.mean))
        reach = _REACH if self._rules.set_penalty >= TRICK_POINTS else _REACH / 2
        near = [bid for bid in bids if -_REACH <= bid.tricks - self._tricks.mean <= reach]
        return max(near or [nearest], key=self.worth)

    def worth(self, bid: Bid) -> float:
        rules, chance = self._rules, self.chance(bid)
        points = chance * contract_points(rules, bid.tricks, made=True)
        points += (1 - chance) * (contract_points(rules, bid.tricks, made=False) - self._last_set)
        bags = sum(self.chance(Bid(over)) for over in range(bid.tricks + 1, rules.tricks_in_hand + 1))
        return points - bags * _BAGS_KEPT * bag_cost(rules)
