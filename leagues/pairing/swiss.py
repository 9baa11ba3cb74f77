"""Swiss: in each round, entries with like scores meet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

from leagues.pairing.matching import NOBODY, Pair, Pairing, best_pairs, meetings, with_resting


def swiss(ranked: Sequence[int], scores: dict[int, float], played: Iterable[Pair], byes: Iterable[int]) -> Pairing:
    """The next round, for entries in standings order.

    Avoiding a rematch or a second bye outweighs everything else. Then like scores meet, and the bye goes low.
    """
    met, had_bye = meetings(played), Counter(byes)
    size = len(ranked)
    place = {entry: index for index, entry in enumerate(ranked)}
    lowest = min(scores.values(), default=0)

    def gap(one: float, other: float) -> int:
        return round(100 * (one - other)) ** 2 * size**2

    costs = {(a, b): gap(scores[a], scores[b]) + place[b] - place[a] for a, b in combinations(ranked, 2)}
    if size % 2:
        costs |= {(entry, NOBODY): gap(scores[entry], lowest) + size * (size - place[entry]) for entry in ranked}
    repeat = 1 + size * max(costs.values(), default=0)

    def repeats(pair: Pair) -> int:
        return had_bye[pair[0]] if pair[1] == NOBODY else met[frozenset(pair)]

    pairs = best_pairs({pair: -cost - repeat * repeats(pair) for pair, cost in costs.items()})
    return with_resting(ranked, [pair for pair in pairs if NOBODY not in pair])


def swiss_rounds(entries: int) -> int:
    """Enough to leave one entry unbeaten, and never more than a round robin would take."""
    return min(max(3, (entries - 1).bit_length()), entries - 1 + entries % 2)
