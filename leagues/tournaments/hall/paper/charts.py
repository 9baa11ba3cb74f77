"""A knockout's bracket, cut into charts that each fit a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from leagues.pairing.brackets import RESET, Part
from leagues.pairing.events import Format
from leagues.pairing.matching import NOBODY
from leagues.tournaments.live.bracket import Bracket, Stage
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import Tie, element_id
from leagues.tournaments.models import Entry, EntryStatus, Game, Tournament

# What a page holds, at the sizes in paper.css. With half the rows, names have the height to go in narrower columns.
_ROWS, _COLUMNS, _NARROW_COLUMNS = 8, 4, 6


class Box(NamedTuple):
    """A game, and the numbers of those that its sides go on to where no line leads there."""

    tie: Tie
    game: Game | None  # once it is drawn
    winner_to: int | None
    loser_to: int | None


class Column(NamedTuple):
    title: str
    lines: str  # as a `Stage` has them
    boxes: list[Box]


class Chart(NamedTuple):
    title: str
    part: int
    parts: int
    columns: list[Column]
    ends_in_the_champion: bool

    @property
    def is_narrow(self) -> bool:
        return len(self.columns) > _COLUMNS


class BeforeTheDraw(Reading):
    """As if the pairs so far had been drawn, with a seed and no name on each line."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__(tournament, ())
        people = sum(len(it.entrants.all()) for it in self.entries.values() if it.status == EntryStatus.ENTERED)
        seeds = range(1, 1 + max(2, (people + 1) // 2))
        self.entries, self.names = {seed: Entry(seed=seed) for seed in seeds}, dict.fromkeys(seeds, "")
        self.event = replace(self.event, seeds=tuple(seeds))


def charts(reading: Reading) -> list[Chart]:
    """Each bracket's last part is small, so those come together at the end, where they share a page."""
    return sorted(_charts(reading), key=lambda chart: chart.part == chart.parts)


def _charts(reading: Reading) -> Iterator[Chart]:
    bracket = Bracket(reading)
    games, onward = {element_id("game", game.key): game for game in reading.games}, _onward(bracket)
    sections = list(bracket.sections())
    deciding = sections[-1 if reading.event.format is Format.DOUBLE else 0]
    for section in sections:
        parts = list(_cut(cast(Sequence[Stage], section.inside)))
        for number, stages in enumerate(parts, 1):
            columns = [_column(stage, games, onward, is_last=stage is stages[-1]) for stage in stages]
            yield Chart(section.title, number, len(parts), columns, section is deciding and number == len(parts))


def _cut(stages: Sequence[Stage]) -> Iterator[list[Stage]]:
    """The early rounds go into bands, one under another. The rounds in which those meet are then cut likewise."""
    while stages:
        games = len(stages[0].inside)
        bands, most = max(1, games // _ROWS), _COLUMNS if games > _ROWS // 2 else _NARROW_COLUMNS
        taken, stages = stages[:most], stages[most:]
        for band in range(bands):
            yield [_band(stage, band, bands) for stage in taken]


def _band(stage: Stage, band: int, bands: int) -> Stage:
    games = len(stage.inside) // bands
    return replace(stage, inside=stage.inside[band * games : (band + 1) * games])


def _onward(bracket: Bracket) -> dict[tuple[str, bool], int]:
    """By a game's id and whether one won it. It leaves out what hangs on other results: a pool, and a second final."""
    event = bracket.event
    return {
        (element_id("game", source.key), source.won): bracket.numbers[slot.key]
        for slot in event.chart
        for source in slot.sources
        if source.key and not source.pool and slot.key != RESET
        if source.won or NOBODY not in event.filled[source.key].entries
        if slot.part is not Part.THIRD_PLACE or NOBODY not in event.filled[slot.key].entries
    }


def _column(stage: Stage, games: dict[str, Game], onward: dict[tuple[str, bool], int], is_last: bool) -> Column:
    boxes = [
        Box(tie, games.get(tie.id), onward.get((tie.id, True)) if is_last else None, onward.get((tie.id, False)))
        for tie in cast(Sequence[Tie], stage.inside)
    ]
    return Column(stage.title, "" if is_last else stage.lines, boxes)
