"""The sockets of a tournament's page and of a hall's wall. A process reads each tournament once for all of them."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from games.live.consumer import RECONNECT
from games.live.database import in_database
from games.live.fragments import active_language
from games.live.periodic import PeriodicCheck
from games.live.refusals import Refused
from games.live.words import for_reader
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from games.tables.models import ID_LENGTH
from leagues.tournaments.access import can_see, find
from leagues.tournaments.live.page import Page
from leagues.tournaments.live.parts import Part, changed
from leagues.tournaments.live.you import Viewer
from leagues.tournaments.models import Tournament

Secrecy = tuple[bool, bool]


class Gallery:
    """The sockets on one tournament."""

    def __init__(self, tournament_id: str) -> None:
        self.tournament_id = tournament_id
        self.sockets: set[TournamentConsumer] = set()
        self._turn = asyncio.Lock()

    async def welcome(self, socket: "TournamentConsumer") -> None:
        """A crowd that comes together shares a reading. It is never older than the page that a socket is for."""
        self.sockets.add(socket)
        socket.held.callback(self.sockets.discard, socket)
        async with self._turn:
            if not (socket.parts or socket.is_closed):
                await self._show()

    async def refresh(self) -> None:
        async with self._turn:
            await self._show()

    async def _show(self) -> None:
        sockets = list(self.sockets)
        page, secrecy = await in_database(_read, self.tournament_id, [socket.viewer for socket in sockets])
        updates = Updates()
        for socket in sockets:
            if page is None or secrecy != socket.secrecy:
                await socket.close(RECONNECT)  # the page finds out whether they may still see it
            elif not socket.is_closed:
                before, socket.parts = socket.parts, socket.parts_of(page)
                if text := for_reader(socket.reader, updates.between, before, socket.parts):
                    await socket.send(text)


class Updates:
    """Sockets that had the same part and get the same part share one comparison, and one rendering."""

    def __init__(self) -> None:
        self._made: dict[tuple[int, int, str], tuple[str, object]] = {}

    def between(self, before: dict[str, Part], after: dict[str, Part]) -> str:
        return "".join(self._html(before.get(name), part) for name, part in after.items())

    def _html(self, old: Part | None, new: Part) -> str:
        key = id(old), id(new), active_language()
        if key not in self._made:
            self._made[key] = "".join(map(str, changed(old, new))), (old, new)  # kept, so that no id is used again
        return self._made[key][0]


def _secrecy(tournament: Tournament) -> Secrecy:
    return tournament.is_hidden, can_see(None, tournament)


def _read(tournament_id: str, viewers: list[Viewer]) -> tuple[Page | None, Secrecy | None]:
    tournament = Tournament.objects.select_related("league").filter(pk=tournament_id).first()
    return (Page(tournament, viewers), _secrecy(tournament)) if tournament else (None, None)


def _admit(player: Player | None, tournament_id: str) -> tuple[Viewer, Secrecy]:
    tournament = find(player, tournament_id)
    return Viewer.of(player, tournament), _secrecy(tournament)


async def refresh_galleries(sockets: list["TournamentConsumer"]) -> None:
    for gallery in {socket.gallery for socket in sockets}:
        await gallery.refresh()


_galleries: WeakValueDictionary[str, Gallery] = WeakValueDictionary()


class TournamentConsumer(PlayerConsumer):
    periodic_check = PeriodicCheck(2.0, refresh_galleries)
    gallery: Gallery
    viewer: Viewer
    secrecy: Secrecy

    def __init__(self) -> None:
        super().__init__()
        self.parts: dict[str, Part] = {}  # as last sent

    async def connect(self) -> None:
        tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"][: ID_LENGTH + 1]
        await self.accept()
        try:
            self.viewer, self.secrecy = await in_database(_admit, self.scope.get("player"), tournament_id)
        except Refused:
            await self.close(RECONNECT)
            return
        self.gallery = _galleries.setdefault(tournament_id, Gallery(tournament_id))
        await self.gallery.welcome(self)
        self.periodic_check.add(self)

    def parts_of(self, page: Page) -> dict[str, Part]:
        return page.parts(self.viewer)


class WallConsumer(TournamentConsumer):
    def parts_of(self, page: Page) -> dict[str, Part]:
        return page.wall

    async def player_notified(self, event: dict[str, Any]) -> None:
        """The director's own notices are not for the room to read, and a summons would take the wall away."""
