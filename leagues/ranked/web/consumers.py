from typing import Any

from games.live.broadcast import broadcast
from games.live.database import in_database
from games.live.fragments import Fragment
from games.live.periodic import PeriodicCheck
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from leagues.ranked.queueing import note_presence
from leagues.ranked.web.fragments import elsewhere, pages


async def refresh(sockets: list["QueueConsumer"]) -> None:
    shown = await in_database(_attend, {socket.member_id for socket in sockets})
    for socket in sockets:
        page = shown[socket.member_id]
        await socket.show(elsewhere(page) if socket.is_elsewhere else page)


def _attend(player_ids: set[int]) -> dict[int, dict[str, Fragment]]:
    note_presence(player_ids)
    return pages(player_ids)


def refresh_pages_of(player_id: int) -> None:
    """So that a button's effect need not wait for the next reading."""
    broadcast(f"queue.{player_id}", {"type": "queue.changed"})


class QueueConsumer(PlayerConsumer):
    """The queue's page, or a queueing member's other page. One reading a second serves all, and keeps their tickets."""

    periodic_check = PeriodicCheck(1.0, refresh)
    member_id: int

    @property
    def is_elsewhere(self) -> bool:
        return bool(self.scope.get("query_string") == b"elsewhere")

    async def connect(self) -> None:
        player = self.scope.get("player")
        if not isinstance(player, Player) or player.is_guest:
            await self.close()
            return
        self.member_id = player.pk
        await self.join(f"queue.{player.pk}")
        await self.accept()
        await refresh([self])
        self.periodic_check.add(self)

    async def queue_changed(self, event: dict[str, Any]) -> None:
        await refresh([self])
