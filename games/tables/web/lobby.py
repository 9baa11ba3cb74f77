"""The home page's lists: tables with an open seat, and a player's own games."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.live.fragments import Fragment, fragment
from games.players.models import Player
from games.tables.board.table_view import TableView, table_view
from games.tables.models import LIVE, Status, Table
from games.tables.state import TableState
from games.tables.storage.store import states_of
from games.tables.wording.rules import rules_title

_OPEN_TABLES = 30
_LIVE_GAMES = 20
_RECENT_GAMES = 5


class OpenTable(NamedTuple):
    id: str
    title: str
    people: str
    taken: tuple[bool, ...]

    @property
    def open_seats(self) -> int:
        return self.taken.count(False)


@fragment("tables/open_tables.html")
class OpenTables(Fragment):
    tables: tuple[OpenTable, ...]


@dataclass(frozen=True)
class OwnGame:
    table: TableView
    ended_at: datetime | None

    @property
    def title(self) -> str:
        return rules_title(self.table.rules)

    @property
    def scores(self) -> list[tuple[str, int, bool]]:
        names = {side: self.table.side_name(side) for side in self.table.sides()}
        return [(name, self.table.game.totals[side], side == self.table.winner) for side, name in names.items() if name]


def open_tables() -> OpenTables:
    waiting = Table.objects.filter(status=Status.WAITING, listed=True).order_by("-created_at")[:_OPEN_TABLES]
    return OpenTables(tuple(map(_open_table, states_of(waiting))))


def _open_table(state: TableState) -> OpenTable:
    people = ", ".join(person.name for person in state.people_present)
    return OpenTable(state.id, rules_title(state.rules), people, tuple(not seat.is_open for seat in state.seats))


def games_of(player: Player | None) -> list[OwnGame]:
    """The games that a player is in, then the last few that they finished."""
    if player is None:
        return []
    own = Table.objects.filter(seats__player=player)
    live = own.filter(status__in=LIVE).order_by("-created_at")[:_LIVE_GAMES]
    recent = own.filter(status=Status.FINISHED).order_by("-ended_at")[:_RECENT_GAMES]
    return [OwnGame(table_view(state, player.pk), state.ended_at) for state in states_of(live) + states_of(recent)]
