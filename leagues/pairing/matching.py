"""What every way of pairing shares: a round's pairs, and choosing the best of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[int, int]
NOBODY = -1


class Pairing(NamedTuple):
    pairs: list[Pair]
    resting: list[int]


def meetings(pairs: Iterable[Iterable[int]]) -> Counter[frozenset[int]]:
    return Counter(map(frozenset, pairs))


def best_pairs(weights: dict[Pair, int]) -> list[Pair]:
    """As many disjoint pairs as possible, and among those choices the heaviest. Each comes back as it was given."""
    import networkx  # slow to import, and only a draw needs it

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    chosen = meetings(networkx.max_weight_matching(graph, maxcardinality=True))
    return [pair for pair in weights if frozenset(pair) in chosen]


def with_resting(entries: Sequence[int], pairs: list[Pair]) -> Pairing:
    playing = {entry for pair in pairs for entry in pair}
    return Pairing(pairs, [entry for entry in entries if entry not in playing])


Sides: TypeAlias = tuple[tuple[int, ...], ...]
