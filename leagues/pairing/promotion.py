"""Promotion and relegation between divisions."""

from itertools import pairwise
from typing import TypeVar

Entry = TypeVar("Entry")


def promote(divisions: list[list[Entry]], movers: int) -> list[list[Entry]]:
    """Each list is best first. No more than half of a division moves either way, so nobody moves twice."""
    moved = [list(entries) for entries in divisions]
    for upper, (above, below) in enumerate(pairwise(divisions)):
        for step in range(min(movers, len(above) // 2, len(below) // 2)):
            moved[upper][-1 - step], moved[upper + 1][step] = below[step], above[-1 - step]
    return moved
