"""Who plays whom, as a pure function of who is waiting."""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import combinations, islice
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
        if party in ladder and (group := _group_for(party, ladder, blocks)):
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
    """Parties in order of rating, linked both ways so that taking one out costs nothing."""

    def __init__(self, parties: Sequence[Party]) -> None:
        rungs = sorted(parties, key=lambda party: party.rating)
        self.below: dict[Party, Party | None] = dict(zip(rungs, [None, *rungs], strict=False))
        self.above: dict[Party, Party | None] = dict(zip(rungs, [*rungs[1:], None], strict=False))

    def __contains__(self, party: Party) -> bool:
        return party in self.below

    def remove(self, party: Party) -> None:
        lower, higher = self.below.pop(party), self.above.pop(party)
        if lower:
            self.above[lower] = higher
        if higher:
            self.below[higher] = lower

    def nearest(self, party: Party, within: float) -> Iterator[Party]:
        lower, higher = self.below[party], self.above[party]
        while ends := [end for end in (lower, higher) if end and abs(end.rating - party.rating) <= within]:
            closest = min(ends, key=lambda end: abs(end.rating - party.rating))
            yield closest
            if closest is lower:
                lower = self.below[closest]
            else:
                higher = self.above[closest]
