"""Who plays whom, as a pure function of who is waiting."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from heapq import merge
from itertools import combinations, islice, takewhile
from typing import NamedTuple, TypeAlias

FIRST_WINDOW = 100  # rating points either way
WIDENING = 10  # points a second
ANYONE_AFTER = 60  # seconds
_SHORTLIST = 8  # how many of the nearest are considered, which bounds the work for each party

Blocks: TypeAlias = Set[frozenset[int]]
Match: TypeAlias = tuple[int, int, int, int]  # player ids by seat: 0 and 2 are partners


class Party(NamedTuple):
    """One player, or an arranged pair with the mean of their ratings."""

    players: tuple[int, ...]
    rating: float
    waited: float
    at_front: bool = False


def window(waited: float) -> float:
    return math.inf if waited >= ANYONE_AFTER else FIRST_WINDOW + WIDENING * waited


def find_matches(parties: Sequence[Party], blocks: Blocks = frozenset()) -> list[Match]:
    """The parties must be all of one size. Each in turn, from the front of the queue, picks within its own window."""
    in_turn = sorted(parties, key=lambda party: (not party.at_front, -party.waited))
    ladder = _Ladder(in_turn)
    matches = []
    for party in in_turn:
        if party in ladder.order and (group := _group_for(party, ladder, blocks)):
            for member in group:
                ladder.remove(member)
            matches.append(_seated(group))
    return matches


def _group_for(party: Party, ladder: "_Ladder", blocks: Blocks) -> tuple[Party, ...] | None:
    def preference(other: Party) -> tuple[bool, float, float]:
        return not other.at_front, abs(other.rating - party.rating) // FIRST_WINDOW, -other.waited

    welcome = (other for other in ladder.nearest(party, window(party.waited)) if _get_on((party, other), blocks))
    shortlist = sorted(islice(welcome, _SHORTLIST), key=preference)
    groups = ((party, *others) for others in combinations(shortlist, 4 // len(party.players) - 1))
    return next((group for group in groups if _get_on(group, blocks)), None)


def _get_on(group: Sequence[Party], blocks: Blocks) -> bool:
    players = [player for party in group for player in party.players]
    return not any(frozenset(pair) in blocks for pair in combinations(players, 2))


def _seated(group: Sequence[Party]) -> Match:
    if len(group) == 2:
        (first, third), (second, fourth) = (party.players for party in group)
    else:
        # Of the three ways to split four, best and worst together always leaves the smallest gap.
        first, second, fourth, third = (party.players[0] for party in sorted(group, key=lambda party: party.rating))
    return first, second, third, fourth


class _Ladder:
    """Parties in order of rating."""

    def __init__(self, parties: Sequence[Party]) -> None:
        self.rungs = sorted(parties, key=lambda party: party.rating)
        self.order = {party: number for number, party in enumerate(self.rungs)}

    def index(self, party: Party) -> int:
        return bisect_left(self.rungs, self.order[party], key=self.order.__getitem__)

    def remove(self, party: Party) -> None:
        del self.rungs[self.index(party)], self.order[party]

    def nearest(self, party: Party, within: float) -> Iterator[Party]:
        at = self.index(party)
        ways = (map(self.rungs.__getitem__, way) for way in (range(at - 1, -1, -1), range(at + 1, len(self.rungs))))
        by_gap = merge(*ways, key=lambda other: abs(other.rating - party.rating))
        return takewhile(lambda other: abs(other.rating - party.rating) <= within, by_gap)
