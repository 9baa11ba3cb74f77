"""Whether to bid without looking: only if that wins the game more often than a look would."""

from functools import cache
from math import exp, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple, TypeAlias

from games.bots.outlook import chance_of_winning, fair_share, set_loses_game
from games.bots.position import Position
from games.engine import LOOK, Action, Bid, Rules
from games.engine.bidding import still_to_bid
from games.engine.ending import times_set
from games.engine.scoring import contract_points, is_blind_contract

# An unseen hand makes nil with a chance of exp(-risk * an average hand's tricks), as measured in medium's own play.
_RISK_BY_CARDS_PASSED = (0.43, 0.165, 0.075, 0.045, 0.035)
_RISK_ALONE = 0.6
_KEEN_OPPONENTS = 1.3  # multiplies the risk: good players go after a nil harder than medium does

# The spread of a side's tricks, for the root of its fair share: what a look tells, and what is left to the play.
_SEEN_SPREAD, _PLAY_SPREAD = 0.65, 0.45
_HANDS = (-1.4, -0.55, 0.0, 0.55, 1.4)  # five equally likely strengths, in standard deviations
_NIL_SWING = 1.4  # of the logarithm of a nil's risk, for each standard deviation of strength
_RESERVE = 0.6  # the tricks that a seat takes beyond its bid
_CONTRACT_MADE, _NIL_MADE = 0.9, 0.8  # by whoever bid after a look
_ONE_SET_LEFT = 0.25  # the chance that it comes before the game is over

_LONG_SHOT = 0.1  # with less chance than this, it is better to look and play for a set
# The odds of winning after a blind bid, over those after a look. Above 1, as a blind bid also brings more bags.
_WORTH_BIDDING, _WORTH_A_SEARCH = 1.1, 0.8
# What a bid that usually fails must add to the chance of winning, or a side that is lost would sink hand after hand.
_GAMBLES_GAIN = 0.05


class _Result(NamedTuple):
    chance: float
    points: int
    is_set: bool = False


_Results: TypeAlias = list[_Result]


def blind_bid_or_look(position: Position) -> Action:
    bids = [bid for bid in position.legal_bids if _is_sensible(position, bid)]
    if not bids:
        return LOOK
    forecast = _Forecast(position)
    best = max(bids, key=forecast.after_blind)
    return best if forecast.favours(best, _WORTH_BIDDING) else LOOK


def is_worth_a_search(position: Position, blind: Bid) -> bool:
    """Whether a blind bid comes near enough to a look for a better judge to weigh the two."""
    return _is_sensible(position, blind) and _Forecast(position).favours(blind, _WORTH_A_SEARCH)


def is_within_reach(position: Position, blind: Bid) -> bool:
    return blind.nil or _blind_contract_chance(position.rules, blind) >= _LONG_SHOT


def _is_sensible(position: Position, blind: Bid) -> bool:
    if not blind.nil:
        return is_within_reach(position, blind)
    rules = position.rules
    better_than_nil = rules.blind_nil > rules.nil or rules.blind_nil_pass > rules.nil_pass
    return better_than_nil and not any(map(position.bid_nil, position.partners))


def _blind_chance(rules: Rules, blind: Bid) -> float:
    return _nil_chance(rules, rules.blind_nil_pass) if blind.nil else _blind_contract_chance(rules, blind)


def _blind_contract_chance(rules: Rules, blind: Bid) -> float:
    share = rules.team_size * fair_share(rules)
    return 1 - NormalDist(share, sqrt(share * (_SEEN_SPREAD**2 + _PLAY_SPREAD**2))).cdf(blind.tricks - 0.5)


def _nil_chance(rules: Rules, cards_passed: int, strength: float = 0.0) -> float:
    risk = _RISK_BY_CARDS_PASSED[cards_passed] if rules.team_size > 1 else _RISK_ALONE
    return exp(-_KEEN_OPPONENTS * risk * fair_share(rules) * exp(_NIL_SWING * strength))


def _contract(rules: Rules, tricks: int, chance: float, blind: bool = False) -> _Results:
    if not tricks:
        return [_Result(1.0, 0)]
    made, lost = (contract_points(rules, tricks, is_made, blind) for is_made in (True, False))
    return [_Result(chance, made), _Result(1 - chance, lost, is_set=True)]


def _with_nil(results: _Results, points: int, chance: float) -> _Results:
    nil = (chance, points), (1 - chance, -points)
    return [_Result(old.chance * part, old.points + gain, old.is_set) for old in results for part, gain in nil]


class _Forecast:
    """This side's chance of winning the game, by what it does in this hand."""

    def __init__(self, position: Position) -> None:
        self._position, self._rules = position, position.rules
        self._after = cache(self._after_scoring)
        # The leading rival's hand is followed through each of its results, and the others' are taken as average.
        self._totals = list(position.view.totals)
        results = {side: self._results_of(side) for side in position.rival_sides}
        means = {side: round(sum(each.chance * each.points for each in results[side])) for side in results}
        self._rival = max(results, key=lambda side: self._totals[side] + means[side])
        self._rivals_results = results.pop(self._rival)
        for side in results:
            self._totals[side] += means[side]

    def favours(self, blind: Bid, odds_ratio: float) -> bool:
        bidding, looking = self.after_blind(blind), self.after_look()
        if _blind_chance(self._rules, blind) < 0.5 and bidding < looking + _GAMBLES_GAIN * odds_ratio:
            return False
        return bidding * (1 - looking) > odds_ratio * looking * (1 - bidding)

    def after_blind(self, blind: Bid) -> float:
        rules, chance = self._rules, _blind_chance(self._rules, blind)
        if blind.nil:
            return self._after_nil(rules.blind_nil, chance)
        return self._weigh(_contract(rules, blind.tricks, chance, blind=True))

    def after_look(self) -> float:
        return fmean(map(self._after_best_bid, _HANDS))

    def _after_best_bid(self, strength: float) -> float:
        position, rules = self._position, self._rules
        share, bid_so_far = fair_share(rules), position.contract(position.side)
        unheard = share * sum(still_to_bid(rules, position.view.bids, seat) for seat in rules.seats_of(position.side))
        mean = bid_so_far + _RESERVE * bool(bid_so_far) + unheard + strength * _SEEN_SPREAD * sqrt(unheard)
        tricks = NormalDist(mean, _PLAY_SPREAD * sqrt(share * rules.team_size))
        least = max(bid_so_far + bool(rules.nil), rules.min_team_bid, round(mean) - 2)
        chances = [
            self._weigh(_contract(rules, contract, 1 - tricks.cdf(contract - 0.5)))
            for contract in range(least, least + 6)
        ]
        if rules.nil:
            chances.append(self._after_nil(rules.nil, _nil_chance(rules, rules.nil_pass, strength)))
        return max(chances)

    def _after_nil(self, points: int, chance: float) -> float:
        return self._weigh(_with_nil(self._results_of(self._position.side), points, chance))

    def _results_of(self, side: int) -> _Results:
        """Of the bids that a side has made and is likely to make, leaving out this seat's."""
        position, rules = self._position, self._rules
        bids, share = position.view.bids, fair_share(rules)
        seats = [seat for seat in rules.seats_of(side) if seat != position.seat]
        contract = position.contract(side)
        if is_blind_contract(rules, bids, side):
            return _contract(rules, contract, _blind_contract_chance(rules, Bid(contract)), blind=True)
        contracts = [contract]
        if to_come := sum(still_to_bid(rules, bids, seat) for seat in seats):
            usual, spread = contract + to_come * (share - _RESERVE), sqrt(to_come * share) * _SEEN_SPREAD
            contracts = [max(rules.min_team_bid, round(usual + step * spread)) for step in (-1.2, 0, 1.2)]
        results = [
            each._replace(chance=each.chance / len(contracts))
            for tricks in contracts
            for each in _contract(rules, tricks, _CONTRACT_MADE)
        ]
        for bid in (bids[seat] for seat in seats):
            if bid and bid.nil and bid.blind:
                results = _with_nil(results, rules.blind_nil, _nil_chance(rules, rules.blind_nil_pass))
            elif bid and bid.nil:
                results = _with_nil(results, rules.nil, _NIL_MADE)
        return results

    def _weigh(self, results: _Results) -> float:
        return sum(each.chance * self._after(each.points, each.is_set) for each in results)

    def _after_scoring(self, points: int, is_set: bool) -> float:
        return sum(theirs.chance * self._after_both(points, is_set, theirs) for theirs in self._rivals_results)

    def _after_both(self, points: int, is_set: bool, theirs: _Result) -> float:
        position, side, rival = self._position, self._position.side, self._rival
        we_are_out, they_are_out = (
            is_set and set_loses_game(position),
            theirs.is_set and set_loses_game(position, rival),
        )
        if we_are_out != they_are_out:
            return float(they_are_out)
        totals = self._totals.copy()
        totals[side] += points
        totals[rival] += theirs.points
        chance = chance_of_winning(position, totals)
        if chance in (0, 1):
            return chance
        our_peril, their_peril = self._peril(side, is_set), self._peril(rival, theirs.is_set)
        return their_peril + chance * (1 - our_peril - their_peril)

    def _peril(self, side: int, is_set: bool) -> float:
        """The chance that a side goes on to lose by its sets, whatever the totals."""
        return _ONE_SET_LEFT * (self._rules.max_sets == times_set(self._position.view.sheet, side) + is_set + 1)
