"""Duplicate scoring: a pair is measured against the others who held its cards."""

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
    scores = {}
    for table, own in margins.items():
        compared = [
            (ours, theirs)
            for other, others in margins.items()
            if other != table
            for ours, theirs in zip(own, others, strict=True)
        ]
        earned = sum(1 if ours > theirs else 0.5 if ours == theirs else 0 for ours, theirs in compared)
        scores[table] = Matchpoints(earned, len(compared)), Matchpoints(len(compared) - earned, len(compared))
    return scores
