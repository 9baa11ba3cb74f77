"""Reading a table back from its move log."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from games.engine import Action, Deal, parse_action
from games.engine.records.proof import write_proof
from games.engine.records.record import read_deal, write_record
from games.tables.models import By, Kind, Move, Table
from games.tables.state import MoveEntry, Person, TableState, apply
from games.tables.storage.codec import blank_state, state_of, stored_rules
from games.tables.storage.secrecy import require_released


class _Numbered(Protocol):
    @property
    def number(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def data(self) -> Any: ...


Entry = TypeVar("Entry", bound=_Numbered)


def standing(log: Iterable[Entry]) -> list[Entry]:
    """The log as if no move had been taken back. Whatever reads a game's actions reads them through this."""
    kept: list[Entry] = []
    for entry in log:
        if entry.kind == Kind.UNDO:
            since = bisect_left(kept, entry.data["from"], key=lambda earlier: earlier.number)
            kept[since:] = [earlier for earlier in kept[since:] if earlier.kind != Kind.ACTION]
        else:
            kept.append(entry)
    return kept


def entry_of(move: Move) -> MoveEntry:
    person = Person.of(move.player) if move.player else None
    return MoveEntry(Kind(move.kind), By(move.by), move.seat, person, move.text, move.data)


def history(table: Table) -> Iterator[tuple[Move, TableState]]:
    """Each entry of the log, with the state that it led to. That includes what was taken back."""
    return _applied(blank_state(table), table.moves.select_related("player"))


def standing_history(table: Table) -> Iterator[tuple[Move, TableState]]:
    """The game as it stands, for showing. The states' `turn` and `version` are not the table's."""
    start = replace(blank_state(table), assisted=table.assisted)
    return _applied(start, standing(table.moves.select_related("player")))


def _applied(state: TableState, moves: Iterable[Move]) -> Iterator[tuple[Move, TableState]]:
    for move in moves:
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
    log = table.moves.values_list("number", "kind", "by", "seat", "text", "data", named=True)
    for _number, kind, by, seat, text, data in standing(log):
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
    if table.assisted:
        record["assisted"] = True
    # Copied deals do not follow from this table's seed, and a proof is of every deal or of none.
    origin = {"practice": True} if table.terms.practice else {"proof": write_proof(table.seed, entropy)}
    state = state_of(table, table.seats.select_related("player"))
    return record | {
        "id": table.pk,
        "event": table.event_label or None,
        "players": [
            {"name": name, "bot": None if seat.person else seat.bot or None}
            for name, seat in zip(state.names, state.seats, strict=True)
        ],
        "started_at": table.started_at and table.started_at.isoformat(),
        "ended_at": table.ended_at and table.ended_at.isoformat(),
        "result": {"winner": table.winner, "reason": table.reason},
        **origin,
    }
