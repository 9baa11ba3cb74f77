"""Round robin: everyone meets everyone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from leagues.pairing.matching import NOBODY, Pair, Pairing, best_pairs, meetings, with_resting

_ENTRIES_A_SPARE_ROUND = 16


def circle_round(entries: Sequence[int], number: int) -> Pairing:
    """A round of the circle method: one place stays put and the others turn about it."""
    places = [*entries] if len(entries) % 2 == 0 else [NOBODY, *entries]
    turn = number % (len(places) - 1)
    ring = [places[0], *places[1 + turn :], *places[1 : 1 + turn]]
    pairs = [(ring[index], ring[-1 - index]) for index in range(len(ring) // 2)]
    if number % 2:
        pairs = [(away, home) for home, away in pairs]
    return with_resting(entries, [pair for pair in pairs if NOBODY not in pair])


def round_robin(entries: Sequence[int], legs: int, played: Iterable[Pair] = ()) -> list[Pairing]:
    """The rounds that are still needed for every two entries to have met `legs` times."""
    return list(rounds_to_come(entries, legs, played))


def rounds_to_come(entries: Sequence[int], legs: int, played: Iterable[Pair]) -> Iterable[Pairing]:
    """As `round_robin`. Where they take work, each is made only when it is asked for."""
    met = meetings(played)
    if len(entries) < 2:
        return []
    circle = [circle_round(entries, number) for number in range(legs * (len(entries) - 1 + len(entries) % 2))]
    done = met.total() // (len(entries) // 2)
    if met == meetings(pair for pairing in circle[:done] for pair in pairing.pairs):
        return circle[done:]

    # A late entry has broken the circle. A new one, less the games played, is seldom more than a round a leg too long.
    # Matching can save that round, which a small field notices, but it takes half a minute for a large one.
    left = {pair: legs - met[frozenset(pair)] for pair in combinations(entries, 2)}
    struck, fewest = _strike_out(entries, circle, met), max(_games_left(left).values())
    spare = legs * (len(entries) // _ENTRIES_A_SPARE_ROUND)
    return struck if len(struck) <= fewest + spare else _match(entries, left)


def _strike_out(entries: Sequence[int], circle: list[Pairing], met: Counter[frozenset[int]]) -> list[Pairing]:
    seen, rounds = meetings([]), []
    for pairing in circle:
        seen.update(map(frozenset, pairing.pairs))
        if pairs := [pair for pair in pairing.pairs if seen[frozenset(pair)] > met[frozenset(pair)]]:
            rounds.append(with_resting(entries, pairs))
    return rounds


def _match(entries: Sequence[int], left: dict[Pair, int]) -> Iterator[Pairing]:
    """Those with the most games left go first."""
    while left := {pair: count for pair, count in left.items() if count > 0}:
        load = _games_left(left)
        pairs = best_pairs({(a, b): 4 * (load[a] ** 2 + load[b] ** 2) + count for (a, b), count in left.items()})
        left |= {pair: left[pair] - 1 for pair in pairs}
        yield with_resting(entries, pairs)


def _games_left(left: dict[Pair, int]) -> Counter[int]:
    return Counter(entry for pair, count in left.items() for entry in pair * count)
