from functools import partial
from time import perf_counter
from typing import Any

from prometheus_client import Histogram

from games.live.consumer import RECONNECT, LiveConsumer
from games.live.database import Together, in_database
from games.live.fragments import Fragment
from games.live.periodic import PeriodicCheck
from games.live.refusals import Refused
from games.live.words import Reader, for_reader, reader
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from games.tables.board.chat import chat_log
from games.tables.board.news import news
from games.tables.board.page import changes, fragments
from games.tables.board.table_view import TableView, table_view
from games.tables.models import ID_LENGTH, Table
from games.tables.play.dealing import add_entropy
from games.tables.play.moves import Actor, make_move, read_move
from games.tables.seats import asking, chat
from games.tables.seats.presence import note_presence
from games.tables.seats.watching import may_watch, visit
from games.tables.state import TableState
from games.tables.storage.store import change, company_group, load, load_all
from games.tables.web.audience import Audience
from games.tables.web.lobby import open_tables

MOVE_SECONDS = Histogram("spades_move_seconds", "From a move's arrival until it is committed and answered")


async def catch_up(sockets: list["TableConsumer"]) -> None:
    """Pushes can be lost without a sign, so compare every socket's version and chat with the database's."""
    table_ids = {socket.state.id for socket in sockets}
    versions = await in_database(_versions, table_ids)
    # Compared only now: on a busy site the sockets have moved on while the query ran, and loading is dear.
    behind = {socket.state.id for socket in sockets if versions.get(socket.state.id, 0) > socket.state.version}
    newer = await in_database(load_all, behind) if behind else {}
    for socket in sockets:
        if state := newer.get(socket.state.id):
            await socket.advance(state)
    last_lines = await in_database(chat.last_lines, table_ids)
    for socket in sockets:
        if (last_line := last_lines.get(socket.state.id, 0)) > socket.last_line:
            socket.last_line = last_line
            await socket.hear({"type": "chat.changed"})
    here = [pair for socket in sockets if (pair := socket.presence())]
    absent = await in_database(note_presence, here, {socket.state.id for socket in sockets if not socket.state.is_over})
    for socket in sockets:
        if (seats := absent.get(socket.state.id, frozenset())) != socket.absent:
            socket.absent = seats
            await socket.render()


def _versions(table_ids: set[str]) -> dict[str, int]:
    return dict(Table.objects.filter(pk__in=table_ids).values_list("pk", "version"))


def _arrive(visitors: set[tuple[str, int | None]]) -> dict[tuple[str, int | None], tuple[TableState, int]]:
    """What `visit` does for those who have a seat, with the chat's last line. After a restart they come in crowds."""
    states = load_all({table_id for table_id, _player_id in visitors})
    seated = [(at, who) for at, who in visitors if who and at in states and states[at].seat_of(who) is not None]
    note_presence((at, who) for at, who in seated if not states[at].is_over)
    last_lines = chat.last_lines({at for at, _who in seated})
    return {(at, who): (states[at], last_lines.get(at, 0)) for at, who in seated}


_arrival = Together(_arrive)


class TableConsumer(PlayerConsumer):
    """One page at one table. Each push carries the whole state, so a socket that missed one needs only the next."""

    periodic_check = PeriodicCheck(3.0, catch_up, part_by=lambda socket: socket.state.id)
    audience: Audience
    state: TableState
    view: TableView | None = None  # as last shown
    absent: frozenset[int] = frozenset()
    last_line = 0  # of the chat, as the periodic check last found it

    @property
    def player(self) -> Player | None:
        player: Player | None = self.scope.get("player")
        return player

    @property
    def page_is_seated(self) -> bool | None:
        """As the page was drawn, if it says. A seat can come or go while a phone sleeps."""
        return {b"seated=yes": True, b"seated=no": False}.get(self.scope.get("query_string", b""))

    async def reload(self) -> None:
        await self.accept()  # a refused handshake has no close code
        await self.close(RECONNECT)

    async def connect(self) -> None:
        table_id = self.scope["url_route"]["kwargs"]["table_id"][: ID_LENGTH + 1]
        # Subscribe before reading, or a move could fall between the two.
        self.audience = Audience.of(table_id)
        self.held.push_async_callback(self.audience.leave, self.advance)
        await self.audience.join(self.advance)
        await self.join(company_group(table_id))
        try:
            arrival = await _arrival((table_id, self.player_id)) if self.page_is_seated else None
            state, last_line = arrival or (await in_database(visit, table_id, self.player_id), None)
        except Refused:
            await (self.close() if self.page_is_seated is None else self.reload())  # a page must be told why
            return
        seat = state.seat_of(self.player_id)
        if self.page_is_seated not in (None, seat is not None):
            await self.reload()
            return
        if self.player and any(ask.seat == seat for ask in state.asks):
            await in_database(asking.come_back, table_id, self.player)
        await self.audience.show(state)
        self.state = self.audience.latest if self.audience.latest == state else state  # one copy serves them all
        if last_line == 0:
            said = chat_log(state, self.player, is_empty=True)
        else:
            said = await in_database(chat_log, state, self.player)
        await self.accept()
        await self.render(chat=said)
        await self.advance(self.audience.latest or self.state)
        self.periodic_check.add(self)

    def presence(self) -> tuple[str, int] | None:
        return None if self.player_id is None or self.state.is_over else (self.state.id, self.player_id)

    async def handle(self, message: dict[str, Any]) -> None:
        if "entropy" in message:
            shuffle = partial(add_entropy, player_id=self.player_id, value=message["entropy"])
            await self.audience.show(await in_database(change, self.state.id, shuffle, self.state))
        elif "say" in message or "phrase" in message:
            await in_database(chat.say, self.state.id, self.player, message.get("say"), message.get("phrase"))
        else:
            turn, action = read_move(message.get("turn"), message.get("action"))
            actor = Actor.person(self.player_id)
            began = perf_counter()
            await self.audience.show(await in_database(make_move, self.state.id, actor, turn, action, self.state))
            MOVE_SECONDS.observe(perf_counter() - began)

    async def chat_changed(self, event: dict[str, Any]) -> None:
        if self.view:  # a push can arrive for a socket that was refused, before it has closed
            await self.show({"chat": await in_database(chat_log, self.state, self.player)})

    async def preferences_changed(self, event: dict[str, Any]) -> None:
        assert self.player is not None
        words = self.player.words
        await in_database(self.player.refresh_from_db)
        if self.player.words != words:  # the same fragments now read differently, so all are sent again
            self.reader = Reader(self.prefers_tricks)
            reader.set(self.reader)
            self.shown.clear()
            await self.show(fragments(self.view) if self.view else {})
        await self.render(chat=await in_database(chat_log, self.state, self.player))

    async def people_changed(self, event: dict[str, Any]) -> None:
        """A person's pace is part of the table's state, though changing it makes no new version."""
        if self.view:
            state = await in_database(load, self.state.id)
            if state.version == self.state.version:
                self.state = state
            await self.advance(state)

    async def advance(self, state: TableState) -> None:
        if self.view and state.version > self.state.version:
            was_seated = self.state.seat_of(self.player_id) is not None
            self.state = state
            if was_seated != (state.seat_of(self.player_id) is not None):
                await self.close(RECONNECT)  # a player's page and a spectator's differ in more than their fragments
            else:
                await self.render()

    async def render(self, **extra: Fragment) -> None:
        if not (may_watch(self.state, self.player_id) or self.state.is_over):
            await self.close(RECONNECT)
            return
        # Another player's move calls this from that player's task, which has their words.
        await self.show(for_reader(self.reader, self._look_again) | extra)

    def _look_again(self) -> dict[str, Fragment]:
        before, self.view = self.view, table_view(self.state, self.player_id, self.player, self.absent)
        page = changes(before, self.view)
        if before and (told := news(before, self.view)).lines:
            page["news"] = told
        return page


async def refresh_lobby(sockets: list["LobbyConsumer"]) -> None:
    tables = await in_database(open_tables)
    for socket in sockets:
        await socket.show({"tables": tables})


class LobbyConsumer(LiveConsumer):
    """The list of open tables. One query a second serves every visitor, however many tables change in it."""

    periodic_check = PeriodicCheck(1.0, refresh_lobby)

    async def connect(self) -> None:
        await self.accept()
        await refresh_lobby([self])
        self.periodic_check.add(self)
