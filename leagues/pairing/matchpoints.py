"""Duplicate scoring: a pair is measured against the others who held its cards."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Matchpoints(NamedTuple):
    earned: float = 0
    possible: int = 0

    @property
    def percentage(self) -> float:
        return 100 * self.earned / self.possible if self.possible else 50.0


def matchpoints(margins: Mapping[int, Sequence[int]]) -> dict[int, tuple[Matchpoints, Matchpoints]]:
    """For each table of a round, side 0's and side 1's matchpoints, given side 0's margin on each hand."""
    hands = [sorted(hand) for hand in zip(*margins.values(), strict=True)]
    possible = len(hands) * (len(margins) - 1)
    scores = {}
    for table, own in margins.items():
        # A margin below its own is counted by both searches, and an equal one by one. Its own is taken off again.
        earned = (sum(map(bisect_left, hands, own)) + sum(map(bisect_right, hands, own)) - len(hands)) / 2
        scores[table] = Matchpoints(earned, possible), Matchpoints(possible - earned, possible)
    return scores
