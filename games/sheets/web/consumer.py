"""The socket of a sheet's page. It only tells: whatever a keeper writes goes by a form."""

from typing import Any, NamedTuple

from games.live.consumer import RECONNECT
from games.live.database import in_database
from games.live.fragments import Fragment
from games.live.periodic import PeriodicCheck
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from games.sheets import keeping
from games.sheets.models import Sheet
from games.sheets.totals import add_up
from games.sheets.web.parts import parts_of
from games.tables.models import ID_LENGTH


class Reading(NamedTuple):
    version: int
    is_keeper: bool
    parts: dict[str, Fragment]


def _read(sheet_id: str, player: Player | None, pushes: int) -> Reading | None:
    if (sheet := Sheet.objects.filter(pk=sheet_id).first()) is None:
        return None
    is_keeper = keeping.keeps(player, sheet)
    return Reading(sheet.version, is_keeper, parts_of(sheet, add_up(sheet), is_keeper, pushes))


def _versions(sheet_ids: set[str]) -> dict[str, int]:
    return dict(Sheet.objects.filter(pk__in=sheet_ids).values_list("pk", "version"))


async def find_lost_pushes(sockets: list["SheetConsumer"]) -> None:
    versions = await in_database(_versions, {socket.sheet_id for socket in sockets})
    for socket in sockets:
        if socket.last and versions.get(socket.sheet_id) != socket.last.version:
            await socket.hear({"type": "sheet.changed"})


class SheetConsumer(PlayerConsumer):
    periodic_check = PeriodicCheck(3.0, find_lost_pushes)
    sheet_id: str
    last: Reading | None = None
    pushes = 0  # an event pushes when the result is confirmed, which changes nothing on the sheet itself

    async def connect(self) -> None:
        self.sheet_id = self.scope["url_route"]["kwargs"]["sheet_id"][: ID_LENGTH + 1]
        await self.join(keeping.sheet_group(self.sheet_id))
        await self.accept()
        await self._refresh()
        self.periodic_check.add(self)

    async def sheet_changed(self, event: dict[str, Any]) -> None:
        self.pushes += 1
        await self._refresh()

    async def _refresh(self) -> None:
        """The page is loaded again if the sheet is gone, or its viewer has become a keeper or stopped being one."""
        now = await in_database(_read, self.sheet_id, self.scope.get("player"), self.pushes)
        if now is None or (self.last and self.last.is_keeper != now.is_keeper):
            await self.close(RECONNECT)
        else:
            self.last = now
            await self.show(now.parts)
