"""A knockout's chart: a tree on a wide screen, and the same lists one under another on a phone."""

from collections.abc import Iterator
from itertools import pairwise

from games.live.fragments import fragment, gettext as _
from leagues.pairing import brackets
from leagues.pairing.brackets import RESET, Slot, Source
from leagues.pairing.events import Format
from leagues.pairing.matching import NOBODY
from leagues.tournaments.live.parts import PART, Part, Section
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import Side, Tie, element_id, side, tie


@fragment("tournaments/live/stage.html", blanks=(*PART, "title"))
class Stage(Part):
    title: str
    lines: str  # to the next stage: "join" two games into one, go "straight", or none


class Bracket:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.event = reading, reading.event
        self.is_double = self.event.format is Format.DOUBLE
        self.games = {game.key: game for game in reading.games}
        self.numbers = {slot.key: number for number, slot in enumerate(self.event.chart, 1)}

    def sections(self) -> Iterator[Section]:
        titles = {
            brackets.Part.WINNERS: _("Winners' bracket") if self.is_double else _("Bracket"),
            brackets.Part.LOSERS: _("Losers' bracket"),
            brackets.Part.FINAL: _("Championship"),
            brackets.Part.THIRD_PLACE: _("Third place"),
        }
        for part, title in titles.items():
            stages: dict[int, list[Slot]] = {}
            for slot in self.event.chart:
                if slot.part is part and not self._is_needless(slot):
                    stages.setdefault(slot.stage, []).append(slot)
            inside = tuple(self._stage(slots, after) for slots, after in pairwise([*stages.values(), []]))
            if inside:
                yield Section(f"bracket-{part}", title, "tree", inside=inside)

    def awaited(self, source: Source) -> str:
        if source.pool:
            numbers = sorted(self.numbers[key] for key in source.pool)
            return _("A loser of games %(numbers)s") % {"numbers": ", ".join(map(str, numbers))}
        text = _("Winner of game %(number)d") if source.won else _("Loser of game %(number)d")
        return text % {"number": self.numbers[source.key]}

    def _is_needless(self, slot: Slot) -> bool:
        is_extra = slot.key == RESET or slot.part is brackets.Part.THIRD_PLACE
        return is_extra and NOBODY in self.event.filled[slot.key].entries

    def _stage(self, slots: list[Slot], following: list[Slot]) -> Stage:
        first = slots[0]
        lines = "" if not following else "straight" if len(following) == len(slots) else "join"
        return Stage(
            f"stage-{first.part}{first.stage}",
            self._title(first, len(slots)),
            lines,
            inside=tuple(map(self._tie, slots)),
        )

    def _title(self, slot: Slot, games: int) -> str:
        if slot.part is brackets.Part.FINAL:
            return _("Second final, if both have lost once") if slot.key == RESET else _("Final")
        if slot.part is brackets.Part.THIRD_PLACE:
            return _("Playoff")
        plain = _("Round %(round)d") % {"round": slot.stage}
        return plain if self.is_double else {1: _("Final"), 2: _("Semifinals"), 4: _("Quarterfinals")}.get(games, plain)

    def _tie(self, slot: Slot) -> Tie:
        id_, entries = element_id("game", slot.key), self.event.filled[slot.key].entries
        label = _("Game %(number)d") % {"number": self.numbers[slot.key]}
        if game := self.games.get(slot.key):
            return tie(self.reading, game, id_, label)
        sides = tuple(
            Side(self.awaited(source), result="unknown") if entry is None else side(self.reading, [entry])
            for entry, source in zip(entries, slot.sources, strict=True)
            if entry != NOBODY
        )
        if len(sides) == 2:
            return Tie(id_, "due", sides, label)
        return Tie(id_, "bye", sides, label, _("Bye")) if sides else Tie(id_, "empty")
