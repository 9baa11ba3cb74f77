"""Reading a table back from its move log."""

from collections.abc import Iterator
from typing import Any

from games.engine.actions import Action, parse_action
from games.engine.hand import Deal
from games.engine.record import read_deal, write_record
from games.tables.codec import blank_state, stored_rules
from games.tables.models import By, Kind, Move, Table
from games.tables.state import Entry, Person, TableState, apply


def entry_of(move: Move) -> Entry:
    person = Person.of(move.player) if move.player else None
    return Entry(Kind(move.kind), By(move.by), move.seat, person, move.text, move.data)


def history(table: Table) -> Iterator[tuple[Move, TableState]]:
    """Each entry of the log, with the state that it led to."""
    state = blank_state(table)
    for move in table.moves.select_related("player"):
        state = apply(state, entry_of(move), move.at)
        yield move, state


def rebuild(table: Table) -> TableState:
    """What the log adds up to. All but `due_at` must equal the stored state."""
    return [state for _move, state in history(table)][-1]


def record_of(table: Table) -> dict[str, Any]:
    """The game's record. It shows every deal, so ask `secrets_released` first."""
    rules = stored_rules(table.rules)
    hands: list[tuple[Deal, list[tuple[int, Action]]]] = []
    for move in table.moves.filter(kind__in=(Kind.DEAL, Kind.ACTION)):
        if move.seat is None:
            hands.append((read_deal(rules, move.data), []))
        else:
            hands[-1][1].append((move.seat, parse_action(move.text)))
    return write_record(rules, hands)
