"""Weighing a seat's choices: the policy's opinion, corrected by playouts for as long as more of them would pay."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from games.bots.search.kernel.layout import Array
from games.bots.search.simulation import ALIKE, Results, Simulation, Thinking
from games.engine import Action

_ROUNDS = (0.2, 0.2, 0.4, 0.8, 1.2, 1.2)  # of the usual effort
_PRICE = 0.4  # the points that the usual effort must be expected to gain
_USUAL_POINT = 1 / 600  # of a win
_LEAST_URGENCY, _MOST_URGENCY = 0.3, 3.0
_UNSEEN_SWING = 30.0  # points: as if one more world had differed by this, for each unit of the stakes
_NORMAL = NormalDist()


class Candidate(NamedTuple):
    """In points: the policy's `rating`, and a `bonus` for what playouts cannot show, such as good manners."""

    action: Action
    rating: float = 0.0
    bonus: float = 0.0


class Doubt(NamedTuple):
    """The policy's usual error in the gap between two choices is `points`, plus a `share` of that gap."""

    points: float
    share: float = 0.0
    stakes: float = 1.0


class _Lead(NamedTuple):
    """Of one choice over another, in points' worth of the chance of winning. `noise` is one world's."""

    mean: float
    error: float
    noise: float

    def worth_of_more(self, worlds: float) -> float:
        """What so many more worlds are expected to gain, by changing the choice."""
        spread = self.error**2 / sqrt(self.error**2 + self.noise**2 / worlds)
        distance = abs(self.mean) / spread
        return spread * (_NORMAL.pdf(distance) - distance * _NORMAL.cdf(-distance))


def best_of(simulation: Simulation, candidates: list[Candidate], doubt: Doubt, thinking: Thinking) -> Action:
    """Each round drops the choices that are not worth another."""
    results = None
    for share, next_share in zip(_ROUNDS, (*_ROUNDS[1:], 0), strict=True):
        if len(candidates) == 1:
            break
        actions = [each.action for each in candidates]
        latest = simulation.run(actions, thinking._replace(cards=round(share * thinking.cards)))
        results = results.joined(latest) if results else latest
        scales = _Scales(results, candidates, doubt)
        leader = max(range(len(candidates)), key=lambda column: scales.lead(column, 0).mean if column else 0)

        # Two choices alone get more worlds from the same effort. It takes a few to change anything.
        effort = max(next_share, 0.4)
        worlds = len(latest.weights) * effort / share * len(candidates) / 2
        kept = [
            column
            for column in range(len(candidates))
            if column != leader
            and next_share
            and scales.lead(column, leader).worth_of_more(worlds) * scales.urgency > _PRICE * effort
        ]
        candidates, results = [candidates[column] for column in (leader, *kept)], results.only([leader, *kept])
    return candidates[0].action


class _Scales:
    """The policy rates points, and what counts is the chance of winning. So it is heeded as far as the two agree."""

    def __init__(self, results: Results, candidates: list[Candidate], doubt: Doubt) -> None:
        self._candidates, self._doubt = candidates, doubt
        self._margins = results.endings["margin"].astype(float)
        chances, margins = _centred(results.chances), _centred(self._margins)
        point, self._agreement = _USUAL_POINT, 1.0
        if chances.any() and margins.any():
            point = sqrt(chances @ chances / (margins @ margins))
            self._agreement = max(0.0, chances @ margins / (point * margins @ margins))
        self._worths = results.chances / point
        self.urgency = min(max(point / _USUAL_POINT, _LEAST_URGENCY), _MOST_URGENCY)

    def lead(self, column: int, over: int) -> _Lead:
        one, other, doubt = self._candidates[column], self._candidates[over], self._doubt
        gaps, worlds = self._worths[:, column] - self._worths[:, over], len(self._worths)
        mean = gaps.sum() / worlds
        variance = ALIKE * max(gaps @ gaps / worlds - mean**2, 0) + (_UNSEEN_SWING * doubt.stakes) ** 2 / worlds
        hunch = one.rating - other.rating
        surprise = (self._margins[:, column] - self._margins[:, over]).sum() / worlds - hunch
        # Now and then the policy is far out, and a surprise that the noise cannot explain shows it.
        unsure = max((doubt.points + doubt.share * abs(hunch)) ** 2, surprise**2 - 4 * variance / worlds)
        heed = variance / (variance + worlds * unsure)
        return _Lead(
            mean - heed * self._agreement * surprise + one.bonus - other.bonus,
            sqrt(variance / worlds * (1 - heed * self._agreement**2)),
            sqrt(variance),
        )


def _centred(values: Array) -> Array:
    return (values[:, 1:] - values[:, :1]).ravel()
