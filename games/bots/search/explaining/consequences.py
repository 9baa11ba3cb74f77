"""What differs most between two choices that were played out on the same worlds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.bots.outlook import bag_cost
from games.bots.position import Position
from games.bots.search.explaining.facts import fact_behind
from games.bots.search.explaining.reasons import Measure, Reason
from games.bots.search.kernel.layout import Array
from games.bots.search.simulation import Results
from games.engine import Action, Bid, Play
from games.engine.scoring import TRICK_POINTS, contract_points

_STANDARD_ERRORS = 3.0
_LEAST_CHANCE, _LEAST_TRICKS, _LEAST_POINTS = 0.02, 0.15, 1.0  # a smaller difference would not survive rounding
_RISKY_NIL = 0.2  # to say that a nil fails less often would be to argue for it


class _Stake(NamedTuple):
    """`values` has a row for each world, and the better choice's column first. `points` is what one more is worth."""

    measure: Measure
    values: Array
    points: float
    least: float = _LEAST_CHANCE
    rival: int | None = None


def explain(position: Position, results: Results, actions: Sequence[Action], better: int, worse: int) -> Reason | None:
    """None if nothing that a player would name differs by clearly more than the noise."""
    endings, pair = results.endings[:, [better, worse]], (actions[better], actions[worse])
    reason = _of_a_nil_bid(position, results, endings, *pair) or _weightiest(position, results, endings, *pair)
    return reason and reason._replace(fact=fact_behind(position, reason, *pair))


def _of_a_nil_bid(position: Position, results: Results, endings: Array, better: Action, worse: Action) -> Reason | None:
    stands = endings["taken"][..., position.seat] == 0
    if isinstance(worse, Bid) and worse.nil:
        fails = _reason(results, _Stake(Measure.NIL_WOULD_FAIL, ~stands, 0))
        return fails if fails.worse >= _RISKY_NIL else None
    if isinstance(better, Bid) and better.nil:
        return _reason(results, _Stake(Measure.NIL_WOULD_STAND, stands, 0))
    return None


def _weightiest(position: Position, results: Results, endings: Array, better: Action, worse: Action) -> Reason | None:
    """Chances, bags and tricks are compared by the points that hang on them."""
    stakes = list(_own_stakes(position, endings))
    if isinstance(better, Play):
        stakes += _stakes_in_play(position, endings)
    found = [(worth, stake) for stake in stakes if (worth := _worth(results, stake))]
    margin = _Stake(Measure.POINTS, endings["margin"], 1, _LEAST_POINTS)
    gains_points = _worth(results, margin)
    if gains_points and isinstance(better, Bid) and isinstance(worse, Bid) and better.tricks > worse.tricks > 0:
        made = _Stake(Measure.HIGHER_BID_MADE, endings["is_set"][..., position.side] == 0, 0)
        if (chance := _reason(results, made).better) > 0.5:
            found.append((chance * TRICK_POINTS * (better.tricks - worse.tricks), made))
    if found:
        return _reason(results, max(found, key=lambda each: each[0])[1])
    return _reason(results, margin) if gains_points else None


def _own_stakes(position: Position, endings: Array) -> Iterator[_Stake]:
    rules = position.rules
    if position.legal_cards and not position.contract(position.side):
        return
    yield _Stake(Measure.BID_MADE, endings["is_set"][..., position.side] == 0, _swing(position, position.side))
    bag = rules.bag_value if rules.fixed_hands else -bag_cost(rules)  # a fixed hand's bags are not carried over
    if bag < 0:
        yield _Stake(Measure.BAGS, endings["bags"], bag, _LEAST_TRICKS)


def _stakes_in_play(position: Position, endings: Array) -> Iterator[_Stake]:
    rules, taken = position.rules, endings["taken"]
    partners_nil = next(filter(position.on_nil, position.partners), None)
    for seat, bid in enumerate(position.view.bids):
        if bid and position.on_nil(seat):
            swing = 2 * (rules.blind_nil if bid.blind else rules.nil)
            if seat in position.opponents:
                yield _Stake(Measure.NIL_SET, taken[..., seat] > 0, swing, rival=seat)
            elif seat in (position.seat, partners_nil):
                measure = Measure.OWN_NIL if seat == position.seat else Measure.PARTNERS_NIL
                yield _Stake(measure, taken[..., seat] == 0, swing)
    for side in filter(position.contract, position.rival_sides):
        is_set = endings["is_set"][..., side]
        yield _Stake(Measure.RIVALS_SET, is_set, _swing(position, side), rival=rules.seats_of(side)[0])
    tricks = taken[..., list(rules.seats_of(position.side))].sum(axis=-1)
    yield _Stake(Measure.TRICKS, tricks, 1 if any(position.view.bids) else TRICK_POINTS, _LEAST_TRICKS)


def _swing(position: Position, side: int) -> float:
    """Between making a contract and being set. One that is still being bid is taken to be a fair share."""
    rules = position.rules
    contract = position.contract(side) if position.legal_cards else rules.tricks_in_hand // rules.sides
    return contract_points(rules, contract, made=True) - contract_points(rules, contract, made=False)


def _worth(results: Results, stake: _Stake) -> float:
    """The points that the better choice gains by this, or 0 unless it clearly gains."""
    values = stake.values.astype(float)
    gap, error = results.mean_and_error(values[:, 0] - values[:, 1])
    return max(gap * stake.points, 0.0) if abs(gap) >= max(stake.least, _STANDARD_ERRORS * error) else 0.0


def _reason(results: Results, stake: _Stake) -> Reason:
    better, worse = (round(float(mean), 3) for mean in results.weights @ stake.values)
    return Reason(stake.measure, better, worse, stake.rival)
