"""What a game's result is worth to each entry in it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from leagues.pairing.matching import Sides
from leagues.pairing.matchpoints import Matchpoints


class Mark(StrEnum):
    WIN = "W"
    DRAW = "D"
    LOSS = "L"


WORTH = {Mark.WIN: 1.0, Mark.DRAW: 0.5, Mark.LOSS: 0.0}


class Showing(NamedTuple):
    """How one entry did in one fixture."""

    entry: int
    mark: Mark
    beat: tuple[int, ...] = ()
    opponents: tuple[int, ...] = ()
    scored: int = 0
    conceded: int = 0
    matchpoints: Matchpoints = Matchpoints()


def game_showings(sides: Sides, points: Sequence[int], winner: int | None) -> Iterator[Showing]:
    for side, entries, opponents in _each_side(sides):
        drew = winner is None and points[side] == max(points)
        mark = Mark.WIN if side == winner else Mark.DRAW if drew else Mark.LOSS
        best_other = max([*points[:side], *points[side + 1 :]])
        for entry in entries:
            yield Showing(entry, mark, opponents if mark is Mark.WIN else (), opponents, points[side], best_other)


def duplicate_showings(sides: Sides, points: Sequence[int], scores: Sequence[Matchpoints]) -> Iterator[Showing]:
    for side, (entry,), opponents in _each_side(sides):
        share = scores[side].percentage
        mark = Mark.WIN if share > 50 else Mark.DRAW if share == 50 else Mark.LOSS
        beat = opponents if mark is Mark.WIN else ()
        yield Showing(entry, mark, beat, opponents, points[side], points[1 - side], scores[side])


def forfeit_showings(sides: Sides, absent: set[int], possible_matchpoints: int = 0) -> Iterator[Showing]:
    """No points either way. Someone whose drawn partner failed to come gets no result at all."""
    for _side, entries, opponents in _each_side(sides):
        for entry in entries:
            if entry in absent:
                # In duplicate it scores 0%, or staying away would protect a lead.
                yield Showing(entry, Mark.LOSS, (), opponents, matchpoints=Matchpoints(0, possible_matchpoints))
            elif absent.isdisjoint(entries):
                yield Showing(entry, Mark.WIN, tuple(absent), opponents)


def _each_side(sides: Sides) -> Iterator[tuple[int, tuple[int, ...], tuple[int, ...]]]:
    """Its number, its entries, and their opponents."""
    for side, entries in enumerate(sides):
        yield side, entries, sum(sides[:side] + sides[side + 1 :], ())
