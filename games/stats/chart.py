"""Where the marks of a line chart go. The template draws them as SVG."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

_STEPS = (5, 10, 25, 50, 100, 250, 500, 1000)
_MOST_GAPS = 4


class Chart(NamedTuple):
    """Positions are percentages from the top left, as text so that no locale can put a comma in them."""

    points: str
    gridlines: list[tuple[int, str]]
    first: int
    last: int
    games: int


def chart_of(ratings: Sequence[float], steps: Sequence[int] = _STEPS, top: int | None = None) -> Chart:
    """`ratings` has any figure before the first game, and then after each. No gridline goes above `top`."""
    step = next((step for step in steps if max(ratings) - min(ratings) <= step * _MOST_GAPS), steps[-1])
    low = floor(min(ratings) / step) * step
    if low == top:
        low -= step
    high = max(ceil(max(ratings) / step) * step, low + step)
    games = len(ratings) - 1

    def height(rating: float) -> str:
        return f"{100 * (high - rating) / (high - low):.1f}"

    points = " ".join(f"{100 * n / games:.1f},{height(rating)}" for n, rating in enumerate(ratings))
    gridlines = [(rating, height(rating)) for rating in range(low, high + 1, step)]
    return Chart(points, gridlines, round(ratings[0]), round(ratings[-1]), games)
