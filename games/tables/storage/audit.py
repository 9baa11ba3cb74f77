"""Checking that a table's stored state is what its move log adds up to, and making it so."""

from dataclasses import fields, replace

from django.db import transaction
from django.utils import timezone

from games.engine import EngineError, Game
from games.players.models import Player
from games.tables.models import Kind, Seat, Table
from games.tables.state import TableState
from games.tables.storage.codec import all_columns, blank_state, state_of
from games.tables.storage.log import history
from games.tables.timing.schedule import next_due


class BrokenLog(Exception):
    """The log itself makes no sense, so there is nothing to rebuild from."""


@transaction.atomic
def audit(table_id: str, repair: bool = False) -> list[str]:
    """The parts of the stored state that differ from the log. The table is locked meanwhile, so it may be in play."""
    table = Table.objects.select_for_update().get(pk=table_id)
    true = _from_the_log(table)
    faults = _differences(table, true)
    if faults and repair:
        true = replace(true, due_at=next_due(blank_state(table), replace(true, due_at=None), timezone.now()))
        Table.objects.filter(pk=table_id).update(**all_columns(true))
        for number, (person, bot) in enumerate(true.seats):
            table.seats.filter(player=person.id if person else -1).exclude(number=number).update(player=None)
            occupant = {"player_id": person and person.id, "bot": bot, "side": true.rules.side_of(number)}
            Seat.objects.update_or_create(table=table, number=number, defaults=occupant)
    return faults


def _from_the_log(table: Table) -> TableState:
    entries = 0
    try:
        state = blank_state(table)
        games: list[Game] = [state.game]  # after each entry
        for entries, (move, state) in enumerate(history(table), 1):
            if move.number != entries:
                raise BrokenLog(f"entry {entries} is missing")
            if move.kind == Kind.UNDO and state.game != games[move.data["from"] - 1]:
                raise BrokenLog(f"entry {entries} goes back to a game that was never reached")
            games.append(state.game)
    except (EngineError, ValueError, TypeError, LookupError) as error:
        raise BrokenLog(f"entry {entries + 1} cannot be applied: {error}") from error
    if entries < table.version:
        raise BrokenLog(f"it ends at entry {entries} of {table.version}")
    return state


def _differences(table: Table, true: TableState) -> list[str]:
    try:
        stored = state_of(table, table.seats.select_related("player"))
    except (ValueError, TypeError, LookupError, AttributeError, Player.DoesNotExist):
        return ["an unreadable snapshot"]
    names = (field.name for field in fields(TableState) if field.name != "due_at")
    return [name for name in names if getattr(stored, name) != getattr(true, name)]
