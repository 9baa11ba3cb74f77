"""Which accounts meet too often in rated games. Pure: it is given the games, and knows no database or clock."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

LEAST_MEETINGS = 8
LEAST_SHARE = 0.5  # of the games of whichever plays less: an account kept to feed another plays little else

Pair = frozenset[int]


class Meeting(NamedTuple):
    table_id: str
    sides: tuple[frozenset[int], ...]
    arranged: bool = False  # the partners chose each other

    def pairs(self) -> Iterator[Pair]:
        """Those who are meant to have met by chance."""
        for pair in pairs_of(player for side in self.sides for player in side):
            if not (self.arranged and pair in self.sides):
                yield pair


class Circle(NamedTuple):
    players: frozenset[int]
    table_ids: list[str]


def pairs_of(players: Iterable[int]) -> Iterator[Pair]:
    return map(frozenset, combinations(players, 2))


def circles(meetings: Sequence[Meeting], known: Collection[Pair] = ()) -> list[Circle]:
    """The groups joined by pairs that meet too often, with their games. The `known` pairs are passed over."""
    played = Counter(player for meeting in meetings for side in meeting.sides for player in side)
    met = Counter(pair for meeting in meetings for pair in meeting.pairs())
    frequent = {
        pair
        for pair, times in met.items()
        if pair not in known and times >= max(LEAST_MEETINGS, LEAST_SHARE * min(played[player] for player in pair))
    }
    group_of: dict[int, frozenset[int]] = {}
    for pair in frequent:
        group = pair.union(*(group_of.get(player, ()) for player in pair))
        group_of.update(dict.fromkeys(group, group))

    games: dict[frozenset[int], list[str]] = {}
    for meeting in meetings:
        for group in {group_of[min(pair)] for pair in meeting.pairs() if pair in frequent}:
            games.setdefault(group, []).append(meeting.table_id)
    return [Circle(group, games[group]) for group in sorted(games, key=min)]
