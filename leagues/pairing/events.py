"""An event of one sitting, in any format: which games can start, who is ahead, and who has won."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from leagues.pairing import brackets
from leagues.pairing.arena import arena_pairs
from leagues.pairing.knockout import depth, partnerships
from leagues.pairing.matching import Pair, Pairing, Sides
from leagues.pairing.rotation import Seating, rotate
from leagues.pairing.round_robin import rounds_to_come
from leagues.pairing.showings import Mark, Showing, forfeit_showings, game_showings
from leagues.pairing.swiss import swiss
from leagues.pairing.tie_breaks import TIE_BREAKS, Criterion, EntryResults, rank

_SEATS = 4


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    MIXER = "mixer"  # an entry is one person
    ARENA = "arena"

    @property
    def is_knockout(self) -> bool:
        return self in (Format.SINGLE, Format.DOUBLE)


class Meeting(NamedTuple):
    """A game, or with one side those who sit a round out. `key` is its place in the event, and is never drawn twice."""

    key: str
    round: int
    sides: Sides
    is_over: bool = False
    winner: int | None = None  # a side
    points: tuple[int, ...] = (0, 0)
    absent: frozenset[int] = frozenset()  # the entries that forfeited it

    @property
    def is_a_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def entries(self) -> tuple[int, ...]:
        return sum(self.sides, ())

    @property
    def pair(self) -> Pair:
        return self.sides[0][0], self.sides[1][0]


@dataclass(frozen=True)
class Event:
    format: Format
    seeds: tuple[int, ...]  # best first, and late entries last. Those who are `out` stay in it
    meetings: tuple[Meeting, ...] = ()  # as they were drawn
    out: frozenset[int] = frozenset()
    rounds: int = 0  # of a Swiss or a mixer
    third_place: bool = False
    removed: frozenset[int] = frozenset()  # of those who are out, the ones who were put out

    @cached_property
    def active(self) -> list[int]:
        return [entry for entry in self.seeds if entry not in self.out]

    @cached_property
    def games(self) -> list[Meeting]:
        return [meeting for meeting in self.meetings if not meeting.is_a_bye]

    @cached_property
    def busy(self) -> set[int]:
        return {entry for game in self.games if not game.is_over for entry in game.entries}

    @property
    def chart(self) -> tuple[brackets.Slot, ...]:
        return brackets.chart(len(self.seeds), self.format is Format.DOUBLE, self.third_place)

    @cached_property
    def filled(self) -> dict[str, brackets.Filled]:
        winners = {(game.key, game.pair): game.pair[game.winner] for game in self.games if game.winner is not None}
        return brackets.fill(self.chart, self.seeds, winners)

    @cached_property
    def to_play(self) -> dict[int | None, brackets.Slot]:
        return brackets.to_play(self.chart, self.filled)

    @cached_property
    def standings(self) -> list[EntryResults]:
        """The seed is the last tie-break. Leaving costs nobody what they have won, but the `removed` come last."""
        showings = [showing for meeting in self.meetings for showing in self._showings(meeting)]
        criteria = (Criterion.ARENA_POINTS, *TIE_BREAKS) if self.format is Format.ARENA else TIE_BREAKS
        lines = rank({entry: seed for seed, entry in enumerate(self.seeds)}, showings, criteria)
        return sorted(lines, key=lambda line: line.entry in self.removed)

    def _showings(self, meeting: Meeting) -> Iterator[Showing]:
        if meeting.is_a_bye:
            if self.format is Format.SWISS:  # elsewhere all rest alike
                yield from (Showing(entry, Mark.WIN) for entry in meeting.entries)
        elif meeting.absent:
            yield from forfeit_showings(meeting.sides, set(meeting.absent))
        elif meeting.is_over:
            yield from game_showings(meeting.sides, meeting.points, meeting.winner)


def next_meetings(event: Event) -> list[Meeting]:
    """What can be drawn now, outside an arena. Some may be over already, so ask again until there are none."""
    if event.format.is_knockout:
        return list(_knockout_games(event))
    number = 1 + max((meeting.round for meeting in event.meetings), default=0)
    if event.busy or (event.format is not Format.ROUND_ROBIN and number > event.rounds):
        return []
    tables, resting = _ROUNDS[event.format](event)
    games = [_drawn(event, Meeting(f"R{number}.{index}", number, sides)) for index, sides in enumerate(tables, 1)]
    byes = [Meeting(f"R{number}.0", number, (tuple(resting),), is_over=True)] if resting else []
    return games and games + byes


def arena_games(
    event: Event, impatient: set[int], may_meet: Callable[[int, int], bool], first_key: int
) -> list[Meeting]:
    """Two who have just met wait for someone else, until both are `impatient` or nobody else is playing."""
    last_game = {entry: number for number, game in enumerate(event.games) for entry in game.entries}
    free = sorted(
        set(event.active) - event.busy, key=lambda entry: (last_game.get(entry, -1), event.seeds.index(entry))
    )
    played = {line.entry: len(line.showings) for line in event.standings}

    def may_play(one: int, other: int) -> bool:
        have_just_met = one in last_game and last_game[one] == last_game.get(other)
        will_not_wait = {one, other} <= impatient or (len(free) == 2 and not event.busy)
        return may_meet(one, other) and (will_not_wait or not have_just_met)

    return [
        Meeting(f"A{number}", 1 + max(played[one], played[other]), ((one,), (other,)))
        for number, (one, other) in enumerate(arena_pairs(free, list(played), may_play), first_key)
    ]


def settled(event: Event, game: Meeting, winner: int | None = None, absent: frozenset[int] = frozenset()) -> Meeting:
    """The game once it is over. If a knockout's has no winner, the better seed goes through."""
    if absent:
        winner = next((side for side, entries in enumerate(game.sides) if absent.isdisjoint(entries)), None)
    if winner is None and event.format.is_knockout:
        winner = game.pair.index(min(game.pair, key=lambda entry: (entry in event.removed, event.seeds.index(entry))))
    return game._replace(is_over=True, winner=winner, absent=absent)


def misplaced(event: Event) -> list[Meeting]:
    """A knockout's games whose sides no longer belong in them, after a correction or a late entry."""
    if not event.format.is_knockout:
        return []
    return [game for game in event.games if event.filled[game.key].entries != game.pair]


def takes_late_entry(event: Event) -> bool:
    """In a knockout it takes an empty line, if whoever had that bye has not gone on to play.

    A round robin takes one in its first round only, as everyone waits for the games that it makes up.
    """
    if event.format.is_knockout:
        larger = replace(event, seeds=(*event.seeds, max(event.seeds) + 1))
        return depth(len(larger.seeds), 2) == depth(len(event.seeds), 2) and not misplaced(larger)
    if event.format is Format.ARENA:
        return True
    too_late = 2 if event.format is Format.ROUND_ROBIN else event.rounds
    return all(meeting.round < too_late for meeting in event.meetings)


def carried_over(event: Event, entry: int) -> dict[str, Meeting]:
    """By their old keys, a knockout's games that still have a place once `entry` has joined, as in a larger chart."""
    larger = replace(event, seeds=(*event.seeds, entry), meetings=())
    kept: dict[str, Meeting] = {}
    while found := {
        old.key: old._replace(key=new.key, round=new.round)
        for new in _knockout_games(larger)
        if (old := next((it for it in event.games if it.key not in kept and it.pair == new.pair), None))
    }:
        kept |= found
        larger = replace(larger, meetings=tuple(kept.values()))
    return kept


def places(event: Event) -> dict[int, int]:
    """Once there is nothing left to play. One entry has place 1."""
    if event.format.is_knockout:
        return brackets.places(event.chart, event.filled)
    return {line.entry: place for place, line in enumerate(event.standings, 1)}


def places_so_far(event: Event) -> dict[int, int]:
    """Of those who are out of a knockout. As many go out at each later stage whoever wins, so any ending will do."""
    ended = replace(event, meetings=tuple(game for game in event.games if game.is_over))
    while games := [settled(ended, game) for game in _knockout_games(ended)]:
        ended = replace(ended, meetings=(*ended.meetings, *games))
    return {entry: place for entry, place in places(ended).items() if entry not in event.to_play}


def _knockout_games(event: Event) -> Iterator[Meeting]:
    drawn = {game.key for game in event.games}
    for slot in event.chart:
        if event.filled[slot.key].is_a_game and slot.key not in drawn:
            sides = tuple((entry or 0,) for entry in event.filled[slot.key].entries)
            yield _drawn(event, Meeting(slot.key, slot.round, sides))


def _drawn(event: Event, game: Meeting) -> Meeting:
    gone = event.out.intersection(game.entries)
    return settled(event, game, absent=gone) if gone else game


def _swiss_round(event: Event) -> Seating:
    if not event.meetings:
        byes = len(event.active) % 2
        return _seating(
            Pairing([(best, worst) for best, worst in partnerships(event.active[byes:])], event.active[:byes])
        )
    scores = {line.entry: line.score for line in event.standings if line.entry not in event.out}
    rested = [entry for meeting in event.meetings if meeting.is_a_bye for entry in meeting.entries]
    return _seating(swiss(list(scores), scores, [game.pair for game in event.games], rested))


def _round_robin_round(event: Event) -> Seating:
    """Those who are out stay in it and forfeit, or coming back would add rounds for everyone."""
    # The circle rests its last entry first, and that is to be the top seed.
    rounds = rounds_to_come(event.seeds[::-1], 1, [game.pair for game in event.games]) if len(event.active) > 1 else ()
    return _seating(next(iter(rounds), Pairing([], [])))


def _mixer_round(event: Event) -> Seating:
    history: dict[int, Seating] = {}
    for meeting in event.meetings:
        seating = history.setdefault(meeting.round, Seating([], []))
        if meeting.is_a_bye:
            seating.resting.extend(meeting.entries)
        else:
            seating.tables.append(meeting.sides)
    resting = [] if history else event.active[: len(event.active) % _SEATS]
    seating = rotate([entry for entry in event.active if entry not in resting], _SEATS, True, list(history.values()))
    return Seating(seating.tables, resting + seating.resting)


def _seating(pairing: Pairing) -> Seating:
    return Seating([((one,), (other,)) for one, other in pairing.pairs], pairing.resting)


_ROUNDS = {Format.SWISS: _swiss_round, Format.ROUND_ROBIN: _round_robin_round, Format.MIXER: _mixer_round}
