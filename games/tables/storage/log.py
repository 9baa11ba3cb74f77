"""Reading a table back from its move log."""

from collections.abc import Iterator
from typing import Any

from games.engine import Action, Deal, parse_action
from games.engine.records.proof import write_proof
from games.engine.records.record import read_deal, write_record
from games.tables.models import By, Kind, Move, Table
from games.tables.state import MoveEntry, Person, TableState, apply, seat_names
from games.tables.storage.codec import blank_state, state_of, stored_rules
from games.tables.storage.secrecy import require_released


def entry_of(move: Move) -> MoveEntry:
    person = Person.of(move.player) if move.player else None
    return MoveEntry(Kind(move.kind), By(move.by), move.seat, person, move.text, move.data)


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
    """The game's record. It shows every deal and the seed, so it refuses a table whose secrets are not released."""
    require_released(table)
    rules = stored_rules(table.rules)
    hands: list[tuple[Deal, list[tuple[int, Action]]]] = []
    made_by: list[dict[str, str]] = []
    entropy, start = [], None
    for kind, by, seat, text, data in table.moves.values_list("kind", "by", "seat", "text", "data"):
        if kind == Kind.ENTROPY and text:
            entropy.append(text)
        elif kind == Kind.START:
            start = data
        elif kind == Kind.DEAL:
            hands.append((read_deal(rules, data), []))
            made_by.append({})
        elif kind == Kind.ACTION and seat is not None:
            if by != By.PERSON:
                made_by[-1][str(len(hands[-1][1]))] = by
            hands[-1][1].append((seat, parse_action(text)))

    record = write_record(rules, hands)
    for hand, marks in zip(record["hands"], made_by, strict=True):
        hand["made_by"] = marks
    if start:
        record["start"] = start
    # Copied deals do not follow from this table's seed, and a proof is of every deal or of none.
    origin = {"practice": True} if table.terms.practice else {"proof": write_proof(table.seed, entropy)}
    seats = state_of(table, table.seats.select_related("player")).seats
    return record | {
        "id": table.pk,
        "event": table.event_label or None,
        "players": [
            {"name": name, "bot": None if seat.person else seat.bot or None}
            for name, seat in zip(seat_names(seats), seats, strict=True)
        ],
        "started_at": table.started_at and table.started_at.isoformat(),
        "ended_at": table.ended_at and table.ended_at.isoformat(),
        "result": {"winner": table.winner, "reason": table.reason},
        **origin,
    }
