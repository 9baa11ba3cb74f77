"""Where the marks of a line or bar chart go. The templates draw them as SVG.

Positions are percentages from the top left, as text so that no locale can put a comma in them.
"""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

_STEPS = (5, 10, 25, 50, 100, 250, 500, 1000)
_MOST_GAPS = 4
_BAR_SHARE = 0.8  # of its slot
_LEAST_BAR = 1.5  # percent, so that a little never looks like nothing


class Chart(NamedTuple):
    points: str
    gridlines: list[tuple[int, str]]
    first: int
    last: int
    games: int


class Bar(NamedTuple):
    slot: int
    x: str
    y: str
    height: str


class BarChart(NamedTuple):
    bars: list[Bar]
    width: str
    gridlines: list[tuple[int, str]]


class _Axis(NamedTuple):
    low: int
    high: int
    step: int

    def depth(self, value: float) -> float:
        return 100 * (self.high - value) / (self.high - self.low)

    def gridlines(self) -> list[tuple[int, str]]:
        return [(level, f"{self.depth(level):.1f}") for level in range(self.low, self.high + 1, self.step)]


def chart_of(ratings: Sequence[float], steps: Sequence[int] = _STEPS, top: int | None = None) -> Chart:
    """`ratings` has any figure before the first game, and then after each. No gridline goes above `top`."""
    step = next((step for step in steps if max(ratings) - min(ratings) <= step * _MOST_GAPS), steps[-1])
    low = floor(min(ratings) / step) * step
    if low == top:
        low -= step
    axis = _Axis(low, max(ceil(max(ratings) / step) * step, low + step), step)
    games = len(ratings) - 1
    points = " ".join(f"{100 * n / games:.1f},{axis.depth(rating):.1f}" for n, rating in enumerate(ratings))
    return Chart(points, axis.gridlines(), round(ratings[0]), round(ratings[-1]), games)


def bars_of(values: Sequence[float | None]) -> BarChart:
    """A slot for each value, with a bar up from zero in those that have anything to show."""
    most = max(value or 0 for value in values)
    round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in round_numbers if most <= step * _MOST_GAPS)
    axis, pitch = _Axis(0, max(ceil(most / step), 1) * step, step), 100 / len(values)

    def bar(slot: int, value: float) -> Bar:
        height = max(100 - axis.depth(value), _LEAST_BAR)
        return Bar(slot, f"{pitch * (slot + (1 - _BAR_SHARE) / 2):.2f}", f"{100 - height:.1f}", f"{height:.1f}")

    bars = [bar(slot, value) for slot, value in enumerate(values) if value]
    return BarChart(bars, f"{pitch * _BAR_SHARE:.2f}", axis.gridlines())
