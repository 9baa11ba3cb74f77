"""95% intervals. The two games of a pair share their cards, so the pair is the unit that is sampled."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev, variance

_Z = 1.96
_STUDENT_T = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)  # by degrees of freedom, from 1


def share_interval(shares: Sequence[float]) -> tuple[float, float]:
    """For the mean of each pair's share of wins: Wilson's interval, which holds up near 0 and 1.

    Its sample size is the number of independent games that would vary as much as these pairs do.
    """
    pairs, share = len(shares), fmean(shares)
    spread = variance(shares) if pairs > 1 else 0
    size = pairs * share * (1 - share) / spread if spread else pairs
    centre = share + _Z**2 / (2 * size)
    reach = _Z * sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2))
    scale = 1 + _Z**2 / size
    return max(0.0, (centre - reach) / scale), min(1.0, (centre + reach) / scale)


def ratio_interval(points: Sequence[float], hands: Sequence[int]) -> tuple[float, float] | None:
    """For all the points over all the hands, given each by pair. One pair alone has no spread to judge by."""
    pairs = len(points)
    if pairs < 2:
        return None
    ratio = sum(points) / sum(hands)
    residuals = [won - ratio * played for won, played in zip(points, hands, strict=True)]
    reach = _student_t(pairs - 1) * stdev(residuals) / sqrt(pairs) / fmean(hands)
    return ratio - reach, ratio + reach


def _student_t(freedom: int) -> float:
    if freedom <= len(_STUDENT_T):
        return _STUDENT_T[freedom - 1]
    return _Z + 2.372 / freedom + 2.823 / freedom**2  # Fisher's expansion
