"""The seeded bracket."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def qualifiers(wanted: int, available: int, sides: int) -> int:
    """How many go into the bracket. Byes fill out one of two-sided games; bigger tables must all be full."""
    if available < sides:
        return 0
    if sides == 2:
        return min(wanted, available)
    count = sides
    while count * sides <= min(wanted, available):
        count *= sides
    return count


def depth(contestants: int, sides: int) -> int:
    rounds = 0
    while sides**rounds < contestants:
        rounds += 1
    return rounds


def first_round(contestants: int, sides: int) -> list[list[int]]:
    """The seeds (from 1) at each table, in bracket order: the better two seeds are, the later they can meet.

    A seed alone at a table has a bye.
    """
    order = [1]
    for _ in range(depth(contestants, sides)):
        width = len(order)
        order = [row * width + (width + 1 - seed if row % 2 else seed) for seed in order for row in range(sides)]
    return [[seed for seed in order[at : at + sides] if seed <= contestants] for at in range(0, len(order), sides)]


def next_round(through: Sequence[T], sides: int) -> list[list[T]]:
    """Those who went through, in bracket order, at their next tables. There are none after the final."""
    return [list(through[at : at + sides]) for at in range(0, len(through), sides)] if len(through) > 1 else []


def partnerships(ranked: Sequence[int]) -> list[tuple[int, ...]]:
    """Individuals who need partners are given them from the other half of the table: first with last, and so on."""
    return [(ranked[index], ranked[-1 - index]) for index in range(len(ranked) // 2)]
