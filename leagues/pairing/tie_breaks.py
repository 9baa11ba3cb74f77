"""Standings from results, with the tie-break that decided each place."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import groupby

from leagues.pairing.arena import arena_points
from leagues.pairing.matchpoints import Matchpoints
from leagues.pairing.showings import WORTH, Mark, Showing


class Criterion(StrEnum):
    RATING = "rating"
    PERCENTAGE = "percentage"
    WINS = "wins"
    HEAD_TO_HEAD = "head-to-head"
    DIFFERENCE = "difference"
    POINTS = "points"
    LOT = "lot"
    ARENA_POINTS = "arena-points"


TIE_BREAKS = (Criterion.WINS, Criterion.HEAD_TO_HEAD, Criterion.DIFFERENCE, Criterion.POINTS, Criterion.LOT)


@dataclass
class EntryResults:
    """Each total is added up once, when it is first read."""

    entry: int
    lot: int
    showings: list[Showing] = field(default_factory=list)
    rating: float | None = None
    decided_by: Criterion | None = None  # set where it took a tie-break to part this entry from a neighbour

    def count(self, mark: Mark) -> int:
        return self._marks[mark]

    @property
    def score(self) -> float:
        return sum(WORTH[mark] * count for mark, count in self._marks.items())

    @cached_property
    def scored(self) -> int:
        return sum(showing.scored for showing in self.showings)

    @cached_property
    def difference(self) -> int:
        return self.scored - sum(showing.conceded for showing in self.showings)

    @cached_property
    def percentage(self) -> float | None:
        earned = sum(showing.matchpoints.earned for showing in self.showings)
        possible = sum(showing.matchpoints.possible for showing in self.showings)
        return Matchpoints(earned, possible).percentage if self.showings else None

    @cached_property
    def arena_points(self) -> int:
        return arena_points(showing.mark for showing in self.showings)

    @cached_property
    def _marks(self) -> Counter[Mark]:
        return Counter(showing.mark for showing in self.showings)


_MEASURES: dict[Criterion, Callable[[EntryResults], float]] = {
    Criterion.RATING: lambda line: float("-inf") if line.rating is None else round(line.rating),
    Criterion.PERCENTAGE: lambda line: -1 if line.percentage is None else round(line.percentage, 6),
    Criterion.WINS: lambda line: line.score,
    Criterion.DIFFERENCE: lambda line: line.difference,
    Criterion.POINTS: lambda line: line.scored,
    Criterion.LOT: lambda line: -line.lot,
    Criterion.ARENA_POINTS: lambda line: line.arena_points,
}


def rank(
    lots: Mapping[int, int],
    showings: Iterable[Showing],
    criteria: Sequence[Criterion] = TIE_BREAKS,
    ratings: Mapping[int, float] | None = None,
) -> list[EntryResults]:
    """The entries in `lots`, best first. The lower lot wins a tie that nothing else breaks."""
    lines = {entry: EntryResults(entry, lot, rating=(ratings or {}).get(entry)) for entry, lot in lots.items()}
    for showing in showings:
        if showing.entry in lines:
            lines[showing.entry].showings.append(showing)
    return _order(list(lines.values()), criteria, first=True)


def _order(tied: list[EntryResults], criteria: Sequence[Criterion], first: bool = False) -> list[EntryResults]:
    """Part the entries by the first criterion that can. Any who are still level start again among themselves."""
    for criterion in criteria if len(tied) > 1 else ():
        values = _head_to_head(tied) if criterion is Criterion.HEAD_TO_HEAD else list(map(_MEASURES[criterion], tied))
        if len(set(values)) < 2:
            continue
        if not (first and criterion is criteria[0]):
            for line in tied:
                line.decided_by = criterion
        best_first = sorted(zip(values, tied, strict=True), key=lambda item: -item[0])
        groups = ([line for _, line in group] for _, group in groupby(best_first, key=lambda item: item[0]))
        return [line for group in groups for line in _order(group, criteria)]
    return tied


def _head_to_head(tied: list[EntryResults]) -> list[float]:
    """Wins less losses among the tied entries. It says nothing unless they have all met."""
    entries = {line.entry for line in tied}
    balance = dict.fromkeys(entries, 0.0)
    for line in tied:
        if not entries - {line.entry} <= {other for showing in line.showings for other in showing.opponents}:
            return [0.0] * len(tied)
        for loser in (other for showing in line.showings for other in showing.beat if other in entries):
            balance[line.entry] += 1
            balance[loser] -= 1
    return [balance[line.entry] for line in tied]
