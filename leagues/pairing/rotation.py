"""Tables of individuals, who change partners and opponents from round to round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from leagues.pairing.matching import Pair, Sides, best_pairs, meetings
from leagues.pairing.round_robin import circle_round


class Seating(NamedTuple):
    tables: list[Sides]
    resting: list[int]


def rotation_rounds(entries: int, seats: int) -> int:
    """Enough for everyone to partner everyone where that is possible, and for all to rest equally often."""
    return entries - 1 if entries % seats == 0 else entries


def rotate(entries: Sequence[int], seats: int, partners: bool, history: Sequence[Seating]) -> Seating:
    """The next round. `partners` is for four seats in two pairs; otherwise everyone plays alone."""
    if len(entries) < seats:
        return Seating([], list(entries))
    circle = circle_round(entries, len(history))
    rests = Counter(entry for seating in history for entry in seating.resting)
    in_circle_order = [*circle.resting, *(entry for pair in circle.pairs for entry in pair)]
    resting = sorted(in_circle_order, key=rests.__getitem__)[: len(entries) % seats]
    playing = [entry for entry in in_circle_order if entry not in resting]

    tables = [table for seating in history for table in seating.tables]
    faced = meetings(pair for table in tables for sides in combinations(table, 2) for pair in product(*sides))
    if not partners:
        return Seating(_strangers_together(playing, seats, faced), resting)

    pairs = _fresh_partners(playing, circle.pairs, meetings(side for table in tables for side in table))
    familiarity = {
        (one, other): sum(faced[frozenset(two)] ** 2 for two in product(pairs[one], pairs[other]))
        for one, other in combinations(range(len(pairs)), 2)
    }
    matched = best_pairs({two: -cost for two, cost in familiarity.items()})
    return Seating([(pairs[one], pairs[other]) for one, other in matched], resting)


def _fresh_partners(playing: list[int], circle: list[Pair], partnered: Counter[frozenset[int]]) -> list[Pair]:
    """The circle's pairs never repeat, so keep to them except where a rest or a change of entries has broken them."""
    kept = [pair for pair in circle if set(pair) <= set(playing) and not partnered[frozenset(pair)]]
    if 2 * len(kept) == len(playing):
        return kept
    preferred = meetings(kept)
    return best_pairs(
        {
            pair: preferred[frozenset(pair)] - len(playing) * partnered[frozenset(pair)] ** 2
            for pair in combinations(playing, 2)
        }
    )


def _strangers_together(playing: list[int], seats: int, faced: Counter[frozenset[int]]) -> list[Sides]:
    waiting = list(playing)
    tables: list[Sides] = []
    while waiting:
        table = [waiting.pop(0)]
        while len(table) < seats:
            familiarity = [sum(faced[frozenset((entry, other))] for other in table) for entry in waiting]
            table.append(waiting.pop(familiarity.index(min(familiarity))))
        tables.append(tuple((entry,) for entry in table))
    return tables
