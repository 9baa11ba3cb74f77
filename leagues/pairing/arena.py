"""An arena: whoever is free plays again, against someone near in rank."""

from collections.abc import Callable, Iterable, Sequence

from leagues.pairing.matching import Pair
from leagues.pairing.showings import Mark

WIN, TIE = 2, 1
STREAK = 2  # wins in a row, after which a win counts double


def arena_points(marks: Iterable[Mark]) -> int:
    points = streak = 0
    for mark in marks:
        points += {Mark.WIN: WIN * (1 + (streak >= STREAK)), Mark.DRAW: TIE, Mark.LOSS: 0}[mark]
        streak = streak + 1 if mark is Mark.WIN else 0
    return points


def arena_pairs(free: Sequence[int], ranked: Sequence[int], may_meet: Callable[[int, int], bool]) -> list[Pair]:
    """`free` is longest wait first, so that nobody is left over twice running."""
    place = {entry: index for index, entry in enumerate(ranked)}
    waiting, pairs = list(free), []
    while waiting:
        entry = waiting.pop(0)
        if others := [(abs(place[other] - place[entry]), other) for other in waiting if may_meet(entry, other)]:
            _distance, opponent = min(others, key=lambda candidate: candidate[0])
            waiting.remove(opponent)
            pairs.append((entry, opponent))
    return pairs
