"""A reading as each viewer's parts. Whatever two viewers have in common is one object, made once."""

from collections.abc import Collection
from functools import cached_property

from games.live.fragments import fragment
from leagues.tournaments.live.board import board, podium
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.clock import clock
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.wall import wall
from leagues.tournaments.live.whereabouts import finder
from leagues.tournaments.live.you import Viewer, You, you
from leagues.tournaments.models import Message, Tournament


@fragment("tournaments/live/said.html", blanks=(*PART, "name", "text"))
class Said(Part):
    name: str
    text: str
    is_host: bool


@fragment("tournaments/live/talk.html", blanks=PART)
class Talk(Part):
    is_off: bool = False


def talk(tournament: Tournament, messages: list[Message], silenced: Collection[int]) -> Talk:
    heard = [it for it in messages if it.player_id not in silenced]
    lines = (Said(f"said-{it.pk}", it.player.name, it.text, it.player_id == tournament.host_id) for it in heard)
    return Talk("talk", inside=tuple(lines))


class Page:
    def __init__(self, tournament: Tournament, viewers: Collection[Viewer]) -> None:
        self.reading = reading = Reading(tournament, {viewer.id for viewer in viewers})
        self._bracket = Bracket(reading) if tournament.is_knockout and reading.event.seeds else None
        self._shared: list[Part] = [clock(reading), podium(reading), board(reading, self._bracket)]
        if tournament.is_in_a_hall:
            self._shared.append(finder(reading, self._bracket))
        self._talks: dict[frozenset[int], Talk] = {}

    def parts(self, viewer: Viewer) -> dict[str, Part]:
        """A hall's players have no accounts, so its page is the same for everyone."""
        own = () if self.reading.tournament.is_in_a_hall else (self.you(viewer), self._talk(viewer))
        return {part.id: part for part in (*own, *self._shared)}

    @cached_property
    def wall(self) -> dict[str, Part]:
        return {part.id: part for part in wall(self.reading, self._bracket)}

    def you(self, viewer: Viewer) -> You:
        return you(self.reading, self._bracket, viewer)

    def _talk(self, viewer: Viewer) -> Talk:
        if viewer.id in self.reading.chat_off:
            return Talk("talk", is_off=True)
        silenced = self.reading.silenced.get(viewer.id or 0, frozenset())
        if silenced not in self._talks:
            self._talks[silenced] = talk(self.reading.tournament, self.reading.messages, silenced)
        return self._talks[silenced]
