"""Who meets whom in a round robin or a Swiss."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

import networkx

Pair: TypeAlias = tuple[int, int]
_NOBODY = -1


class Pairing(NamedTuple):
    pairs: list[Pair]
    resting: list[int]


def meetings(pairs: Iterable[Iterable[int]]) -> Counter[frozenset[int]]:
    return Counter(map(frozenset, pairs))


def best_pairs(weights: dict[Pair, int]) -> list[Pair]:
    """As many disjoint pairs as possible, and among those choices the heaviest. Each comes back as it was given."""
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    chosen = meetings(networkx.max_weight_matching(graph, maxcardinality=True))
    return [pair for pair in weights if frozenset(pair) in chosen]


def circle_round(entries: Sequence[int], number: int) -> Pairing:
    """A round of the circle method: one place stays put and the others turn about it."""
    places = [*entries] if len(entries) % 2 == 0 else [_NOBODY, *entries]
    turn = number % (len(places) - 1)
    ring = [places[0], *places[1 + turn :], *places[1 : 1 + turn]]
    pairs = [(ring[index], ring[-1 - index]) for index in range(len(ring) // 2)]
    if number % 2:
        pairs = [(away, home) for home, away in pairs]
    return _with_resting(entries, [pair for pair in pairs if _NOBODY not in pair])


def round_robin(entries: Sequence[int], legs: int, played: Iterable[Pair] = ()) -> list[Pairing]:
    """The rounds that are still needed for every two entries to have met `legs` times."""
    met = meetings(played)
    if len(entries) < 2:
        return []
    circle = [circle_round(entries, number) for number in range(legs * (len(entries) - 1 + len(entries) % 2))]
    done = met.total() // (len(entries) // 2)
    if met == meetings(pair for pairing in circle[:done] for pair in pairing.pairs):
        return circle[done:]

    # A late entry has broken the circle. Those with the most games left go first, which keeps the season short.
    left = {pair: legs - met[frozenset(pair)] for pair in combinations(entries, 2)}
    rounds = []
    while left := {pair: count for pair, count in left.items() if count > 0}:
        load = Counter(entry for pair, count in left.items() for entry in pair * count)
        pairs = best_pairs({(a, b): 4 * (load[a] ** 2 + load[b] ** 2) + count for (a, b), count in left.items()})
        left |= {pair: left[pair] - 1 for pair in pairs}
        rounds.append(_with_resting(entries, pairs))
    return rounds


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
        costs |= {(entry, _NOBODY): gap(scores[entry], lowest) + size * (size - place[entry]) for entry in ranked}
    repeat = 1 + size * max(costs.values(), default=0)

    def repeats(pair: Pair) -> int:
        return had_bye[pair[0]] if pair[1] == _NOBODY else met[frozenset(pair)]

    pairs = best_pairs({pair: -cost - repeat * repeats(pair) for pair, cost in costs.items()})
    return _with_resting(ranked, [pair for pair in pairs if _NOBODY not in pair])


def swiss_rounds(entries: int) -> int:
    """Enough to leave one entry unbeaten, and never more than a round robin would take."""
    return min(max(3, (entries - 1).bit_length()), entries - 1 + entries % 2)


def _with_resting(entries: Sequence[int], pairs: list[Pair]) -> Pairing:
    playing = {entry for pair in pairs for entry in pair}
    return Pairing(pairs, [entry for entry in entries if entry not in playing])
