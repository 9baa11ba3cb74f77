"""The home page's lists: tables with an open seat, a game to watch, and a player's own games."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.fragments import Fragment, fragment
from games.players.models import Player
from games.tables.board.table_view import TableView, table_view
from games.tables.board.tonight import play_again
from games.tables.models import LIVE, Kind, Move, Seat, Status, Table
from games.tables.seats.presence import CONNECTED_WITHIN
from games.tables.state import TableState
from games.tables.storage.codec import state_of
from games.tables.storage.results import has_left, is_void
from games.tables.storage.store import states_of
from games.tables.wording.rules import rules_title, table_title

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
    is_void: bool = False
    leavers: tuple[int, ...] = ()  # seats
    rematch_id: str = ""
    play_again: str = ""  # the words of its button, if it has one
    rules_name: str = ""

    @property
    def id(self) -> str:
        return self.table.id

    @property
    def url(self) -> str:
        if self.table.is_over and self.table.terms.solo:
            return self.table.event_url  # its result is there, with the way to its replay
        return reverse("replay" if self.table.is_over else "table", args=[self.id])

    @property
    def title(self) -> str:
        return table_title(self.table.rules, self.table.terms, self.rules_name)

    @property
    def scores(self) -> list[tuple[str, int, bool]]:
        table = self.table
        if table.terms.summons:  # nobody chose these bots, and a reader would take them for entrants
            marked = (
                name if seat.person else _("%(name)s (bot)") % {"name": name}
                for name, seat in zip(table.names, table.seats, strict=True)
            )
            table = table._replace(names=tuple(marked))
        names = {side: table.side_name(side) for side in table.sides()}
        return [(name, self.table.game.totals[side], self._has_won(side)) for side, name in names.items() if name]

    @property
    def you_left(self) -> bool:
        return self.table.seat in self.leavers

    @property
    def others_who_left(self) -> list[str]:
        return [self.table.name(seat) for seat in self.leavers if seat != self.table.seat]

    def _has_won(self, side: int) -> bool:
        """Nobody who left is told that they won, and nor is a side whose people all did."""
        people = {seat for seat in self.table.rules.seats_of(side) if self.table.seats[seat].person}
        gone = people.intersection(self.leavers)
        deserted = self.table.seat in gone or (bool(gone) and gone == people)
        return side == self.table.winner and not (self.is_void or deserted or self.table.terms.solo)


def open_tables() -> OpenTables:
    waiting = Table.objects.filter(status=Status.WAITING, listed=True).order_by("-created_at")[:_OPEN_TABLES]
    return OpenTables(tuple(map(_open_table, states_of(waiting))))


def _open_table(state: TableState) -> OpenTable:
    """Strangers are told what the rules are, and not what the host calls them."""
    people = ", ".join(person.name for person in state.people_present)
    return OpenTable(state.id, rules_title(state.rules), people, tuple(not seat.is_open for seat in state.seats))


def game_to_watch(viewer: Player | None) -> OwnGame | None:
    """The newest that its host chose to list, and that someone is at."""
    here = Seat.objects.filter(table=OuterRef("pk"), bot="", seen_at__gt=timezone.now() - CONNECTED_WITHIN)
    tables = Table.objects.filter(Exists(here), status=Status.PLAYING, listed=True, spectators=True)
    if viewer:
        removals = Move.objects.filter(table=OuterRef("pk"), kind=Kind.REMOVE, player=viewer)
        tables = tables.exclude(seats__player=viewer).exclude(Exists(removals))
    return next(
        (OwnGame(table_view(state, None), None) for state in states_of(tables.order_by("-created_at")[:1])), None
    )


def games_of(player: Player | None) -> list[OwnGame]:
    """The games that a player is in, then the last few that they finished."""
    if player is None:
        return []
    own = Table.objects.filter(seats__player=player)
    live = own.filter(status__in=LIVE).order_by("-created_at")[:_LIVE_GAMES]
    recent = own.filter(status=Status.FINISHED).order_by("-ended_at")[:_RECENT_GAMES]
    in_play = [OwnGame(table_view(state, player.pk), None, rules_name=state.rules_name) for state in states_of(live)]
    games = in_play + finished_games(recent, player)
    listed = {game.id for game in games}
    return [replace(game, play_again=play_again(game.table)) if _ends_a_run(game, listed) else game for game in games]


def _ends_a_run(game: OwnGame, listed: set[str]) -> bool:
    """Of a night's games, only the last needs a button."""
    return game.table.is_over and game.table.terms.rematch and game.rematch_id not in listed


def finished_games(tables: QuerySet[Table], viewer: Player | None) -> list[OwnGame]:
    seats = Prefetch("seats", Seat.objects.select_related("player").annotate(has_left=has_left()))
    games = []
    for table in tables.annotate(is_void=is_void()).prefetch_related(seats):
        view = table_view(state_of(table, table.seats.all()), viewer.pk if viewer else None)
        leavers = tuple(seat.number for seat in table.seats.all() if seat.has_left)  # type: ignore[attr-defined]
        games.append(
            OwnGame(view, table.ended_at, table.is_void, leavers, table.rematch_id, rules_name=table.rules_name)
        )
    return games
