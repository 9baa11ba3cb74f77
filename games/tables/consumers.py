from functools import partial
from typing import Any

from games.live.consumer import RECONNECT, LiveConsumer
from games.live.database import in_database
from games.live.pulse import Pulse
from games.live.refusals import Refused
from games.players.identity import player_group
from games.tables.board.page import fragments
from games.tables.board.view import table_view
from games.tables.codec import decode
from games.tables.dealing import add_entropy
from games.tables.lobby import open_tables
from games.tables.models import ID_LENGTH, Table
from games.tables.moves import Actor, make_move, read_move
from games.tables.presence import note_presence
from games.tables.state import TableState
from games.tables.store import change, load, table_group
from games.tables.watching import visit


async def catch_up(sockets: list["TableConsumer"]) -> None:
    """Pushes can be lost without a sign, so compare every socket's version with the database's."""
    newer = await in_database(_newer_states, {(socket.state.id, socket.state.version) for socket in sockets})
    for socket in sockets:
        if state := newer.get(socket.state.id):
            await socket.advance(state)
    await in_database(note_presence, [pair for socket in sockets if (pair := socket.presence())])


def _newer_states(seen: set[tuple[str, int]]) -> dict[str, TableState]:
    versions = dict(Table.objects.filter(pk__in={table_id for table_id, _ in seen}).values_list("pk", "version"))
    behind = {table_id for table_id, version in seen if versions.get(table_id, 0) > version}
    return {table_id: load(table_id) for table_id in behind}


class TableConsumer(LiveConsumer):
    """One page at one table. Each push carries the whole state, so a socket that missed one needs only the next."""

    pulse = Pulse(3.0, catch_up)
    state: TableState

    async def connect(self) -> None:
        table_id = self.scope["url_route"]["kwargs"]["table_id"][: ID_LENGTH + 1]
        # Subscribe before reading, or a move could fall between the two.
        await self.join(table_group(table_id))
        if self.player_id:
            await self.join(player_group(self.player_id))
        try:
            self.state = await in_database(visit, table_id, self.player_id)
        except Refused:
            await self.close()
            return
        await self.accept()
        await self.render()
        self.pulse.add(self)

    def presence(self) -> tuple[str, int] | None:
        return None if self.player_id is None or self.state.is_over else (self.state.id, self.player_id)

    async def handle(self, message: dict[str, Any]) -> None:
        if "entropy" in message:
            shuffle = partial(add_entropy, player_id=self.player_id, value=message["entropy"])
            await self.advance(await in_database(change, self.state.id, shuffle, self.state))
            return
        turn, action = read_move(message.get("turn"), message.get("action"))
        actor = Actor.person(self.player_id)
        await self.advance(await in_database(make_move, self.state.id, actor, turn, action, self.state))

    async def table_changed(self, event: dict[str, Any]) -> None:
        # A push can arrive for a socket that was refused, before it has closed.
        if self in self.pulse.sockets and event["version"] > self.state.version:
            await self.advance(decode(event["state"]))

    async def player_changed(self, event: dict[str, Any]) -> None:
        await self.close(RECONNECT)

    async def advance(self, state: TableState) -> None:
        if state.version > self.state.version:
            self.state = state
            await self.render()

    async def render(self) -> None:
        await self.show(fragments(table_view(self.state, self.player_id)))


async def refresh_lobby(sockets: list["LobbyConsumer"]) -> None:
    tables = await in_database(open_tables)
    for socket in sockets:
        await socket.show({"tables": tables})


class LobbyConsumer(LiveConsumer):
    """The list of open tables. One query a second serves every visitor, however many tables change in it."""

    pulse = Pulse(1.0, refresh_lobby)

    async def connect(self) -> None:
        await self.accept()
        await refresh_lobby([self])
        self.pulse.add(self)
