"""All that a tournament's page shows, read once for everyone who is looking."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property

from games.engine.records.snapshot import load_game
from games.players.models import Player
from games.tables.models import LIVE as LIVE_TABLES, Seat, Table
from leagues.pairing.states import State
from leagues.tournaments import chat
from leagues.tournaments.entering import why_closed
from leagues.tournaments.models import Game, Outcome, Tournament
from leagues.tournaments.queries import entries_of, event_from
from leagues.tournaments.running.tables import waiting


class Reading:
    """Only making one asks the database. `viewers` are players' ids, with None for any visitor."""

    def __init__(self, tournament: Tournament, viewers: Collection[int | None]) -> None:
        self.tournament = tournament
        self.games = list(tournament.games.all())  # first, so that every entry in them is among those read next
        self.entries = entries_of(tournament)
        self.event = event_from(tournament, self.entries.values(), self.games)
        self.names = {pk: entry.name for pk, entry in self.entries.items()}
        self.entrants = {
            it.player_id: it for entry in self.entries.values() for it in entry.entrants.all() if it.player_id
        }
        self.in_play = [game for game in self.games if game.state == State.IN_PLAY]
        self.closed = why_closed(tournament) if any(viewer not in self.entrants for viewer in viewers) else None

        tables = Table.objects.filter(pk__in=[game.table_id for game in self.in_play])
        rules = tournament.game_rules
        self.scores = {
            pk: load_game(rules, snapshot | {"hand": None}).standing.totals
            for pk, snapshot in tables.values_list("pk", "snapshot")
        }
        seats = Seat.objects.filter(table__in=tables.filter(status__in=LIVE_TABLES)).exclude(player=None)
        self.seats = {player: (table, seen) for player, table, seen in seats.values_list("player", "table", "seen_at")}

        listeners = [viewer for viewer in viewers if viewer]
        self.messages = chat.latest(tournament)
        self.silenced = chat.silenced(listeners, {message.player_id for message in self.messages})
        self.chat_off = set(Player.objects.filter(pk__in=listeners, show_chat=False).values_list("pk", flat=True))

    @cached_property
    def game_in_play(self) -> dict[int, Game]:
        """By entry. In a hall, it may yet be waiting for a table."""
        unfinished = (game for game in self.games if game.state != State.FINAL)
        return {entry: game for game in unfinished for side in game.sides for entry in side}

    @cached_property
    def at_tables(self) -> list[Game]:
        """Of a hall, in the order of its tables."""
        seated = (game for game in self.games if game.table_number and game.state != State.FINAL)
        return sorted(seated, key=lambda game: game.table_number or 0)

    @cached_property
    def in_line(self) -> list[Game]:
        """For a hall's next free table."""
        return waiting(self.games)

    @cached_property
    def resting(self) -> set[int]:
        """The entries that have a bye in this round, or in a knockout, whose last step was one."""
        if not (self.tournament.is_knockout and self.event.seeds):
            last = self.games[-1] if self.games else None  # a round's bye is drawn after its games
            return set(last.sides[0]) if last and last.outcome == Outcome.BYE else set()
        decided = (slot for slot in self.event.filled.values() if slot.winner is not None)
        last_of = {entry: slot for slot in decided for entry in slot.entries}
        idle = (entry for entry in self.event.active if entry in self.event.to_play and entry not in self.game_in_play)
        return {entry for entry in idle if entry in last_of and not last_of[entry].is_a_game}

    @cached_property
    def round(self) -> int:
        return max((game.round for game in self.games), default=0)

    def name_of(self, side: Collection[int]) -> str:
        return " & ".join(self.names[entry] for entry in side)

    def people_of(self, entry: int) -> str:
        """Unless its name says who they are."""
        found = self.entries[entry]
        return " & ".join(entrant.name for entrant in found.entrants.all()) if found.team else ""

    def moment(self, own_time: datetime) -> datetime:
        lost: timedelta = self.tournament.lost
        return own_time + lost
