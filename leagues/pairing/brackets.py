"""Single and double elimination: a fixed chart of slots, and who stands in each as the results come in."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from itertools import chain, count, zip_longest
from typing import NamedTuple

from leagues.pairing.knockout import depth, first_round
from leagues.pairing.matching import NOBODY, Pair


class Part(StrEnum):
    WINNERS = "W"
    LOSERS = "L"
    FINAL = "F"  # of a double elimination. Its second game is the reset
    THIRD_PLACE = "T"


class Source(NamedTuple):
    """A seed, from 1, or else the winner or loser of the slot `key`.

    The losers of a `pool` of slots share their lines: those who have had no bye take the first ones.
    """

    seed: int = 0
    key: str = ""
    won: bool = True
    pool: tuple[str, ...] = ()


class Slot(NamedTuple):
    key: str
    part: Part
    stage: int  # within its part, from 1
    round: int  # of the whole event: one more than any slot that feeds it
    sources: tuple[Source, ...]


class Filled(NamedTuple):
    """Each of these is an entry, `NOBODY` for an empty line, or None while it is not known."""

    entries: tuple[int | None, ...]
    winner: int | None = None
    loser: int | None = None

    @property
    def is_a_game(self) -> bool:
        return None not in self.entries and NOBODY not in self.entries


RESET = "F2.1"


@cache
def chart(entries: int, double: bool = False, third_place: bool = False) -> tuple[Slot, ...]:
    """Every slot comes after those that feed it."""
    slots: dict[str, Slot] = {}

    def stage(part: Part, number: int, lines: Sequence[Source]) -> list[Source]:
        """Seats the lines two by two, and returns the winners."""
        keys = [f"{part}{number}.{index}" for index in range(1, len(lines) // 2 + 1)]
        for key, sources in zip(keys, zip(lines[::2], lines[1::2], strict=True), strict=True):
            after = max(slots[source.key].round if source.key else 0 for source in sources)
            slots[key] = Slot(key, part, number, after + 1, sources)
        return [Source(key=key) for key in keys]

    rounds = depth(entries, 2)
    upper = [Source(seed) for table in first_round(2**rounds, 2) for seed in table]
    lower: list[Source] = []
    lower_stages = count(1)
    for number in range(1, rounds + 1):
        upper = stage(Part.WINNERS, number, upper)
        beaten = [source._replace(won=False) for source in upper]
        if not double:
            if third_place and number == rounds - 1:
                stage(Part.THIRD_PLACE, 1, beaten)
        elif number == 1:
            lower = beaten
        elif number == 2 and 4 * entries < 3 * 2**rounds:
            lower = stage(Part.LOSERS, next(lower_stages), _short_first_stage(entries, slots, beaten))
        else:
            # Crossing over puts off a second meeting of the same two.
            dropped = beaten if number % 2 else beaten[::-1]
            lower = stage(Part.LOSERS, next(lower_stages), lower)
            lower = stage(Part.LOSERS, next(lower_stages), list(chain(*zip(dropped, lower, strict=True))))
    if double:
        (final,) = stage(Part.FINAL, 1, upper + lower)
        stage(Part.FINAL, 2, [final, final._replace(won=False)])
    return tuple(slots.values())


def _short_first_stage(entries: int, slots: Mapping[str, Slot], beaten: Sequence[Source]) -> list[Source]:
    """The lower bracket's lines where most entries began with a bye, so that the first two rounds' losers meet.

    Its byes go to the first round's losers, then to whoever won a first game and lost the next, and only then to
    those who have had one.
    """
    first_losers, rested = [], []
    mixed: list[Source] = []  # of a game between one who had a bye and one who had not
    for loser in sorted(beaten, key=lambda it: slots[slots[it.key].sources[0].key].sources[0].seed):
        feeder = slots[slots[loser.key].sources[1].key]
        if feeder.sources[1].seed <= entries:
            first_losers.append(Source(key=feeder.key, won=False))
            mixed.insert(0, loser)  # backward, so that nobody meets again the side that has just beaten them
        else:
            rested.append(loser)
    games = len(first_losers)
    byes = len(beaten) - games
    if games < byes < 2 * games:  # there are byes for only some of the mixed
        mixed = [loser._replace(pool=tuple(it.key for it in mixed)) for loser in mixed]
    waiting, empty = first_losers + mixed + rested, Source(entries + 1)
    resting = [(line, empty) for line in waiting[:byes]]
    playing = list(zip(waiting[byes : byes + games], reversed(waiting[byes + games :]), strict=True))
    return [line for two in zip_longest(resting, playing, fillvalue=()) for slot in two for line in slot]


def fill(slots: Sequence[Slot], seeds: Sequence[int], winners: Mapping[tuple[str, Pair], int]) -> dict[str, Filled]:
    """`winners` is by slot and by who played in it, so a result stops counting once they no longer belong there."""
    filled: dict[str, Filled] = {}

    def entry(source: Source) -> int | None:
        if source.pool:
            games = sorted((filled[key] for key in source.pool), key=lambda game: game.loser == game.entries[0])
            return None if any(game.loser is None for game in games) else games[source.pool.index(source.key)].loser
        if source.key:
            return filled[source.key].winner if source.won else filled[source.key].loser
        return seeds[source.seed - 1] if source.seed <= len(seeds) else NOBODY

    for slot in slots:
        one, other = map(entry, slot.sources)
        if slot.key == RESET and one is not None and one == filled[slot.sources[0].key].entries[0]:
            other = NOBODY  # the unbeaten side has won the final
        if one is None or other is None:
            winner = None
        else:
            winner = other if one == NOBODY else one if other == NOBODY else winners.get((slot.key, (one, other)))
        filled[slot.key] = Filled((one, other), winner, None if winner is None else other if winner == one else one)
    return filled


def to_play(slots: Sequence[Slot], filled: Mapping[str, Filled]) -> dict[int | None, Slot]:
    """The next slot of each entry that is not yet out. For one that waits in a pool, it is any of that pool's."""
    found: dict[int | None, Slot] = {}
    for slot in slots:
        entries, winner, _loser = filled[slot.key]
        if winner is None:
            found |= dict.fromkeys(entries, slot)
            for entry, source in zip(entries, slot.sources, strict=True):
                if entry is None and source.pool:
                    found[filled[source.key].loser] = slot
    return found


def places(slots: Sequence[Slot], filled: Mapping[str, Filled]) -> dict[int, int]:
    """Of a finished chart. Those who went out at the same stage share a place."""
    heights = {Part.WINNERS: 0, Part.LOSERS: 1, Part.FINAL: 2}
    reached: dict[int | None, tuple[int, int, bool]] = {}
    for slot in slots:
        entries, winner, _loser = filled[slot.key]
        for entry in entries:
            if slot.part is Part.THIRD_PLACE:
                reached[entry] = (*reached[entry][:2], entry == winner) if entry != NOBODY else (0, 0, False)
            else:
                reached[entry] = heights[slot.part], slot.stage, entry == winner
    ranked = {entry: height for entry, height in reached.items() if entry is not None and entry != NOBODY}
    return {entry: 1 + sum(other > height for other in ranked.values()) for entry, height in ranked.items()}
