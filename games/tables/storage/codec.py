"""A table's state as database columns, and as a push to other processes."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import datetime
from functools import lru_cache
from typing import Any

from games.engine import Game, Option, Rules
from games.engine.records.snapshot import dump_game, load_game
from games.players.models import Player
from games.tables.models import Seat, Status, Table
from games.tables.state import Ask, Handover, Occupant, Person, TableState

# Every other field of the state is a column of the same name.
_PLAIN = tuple(field.name for field in fields(TableState) if field.name not in ("game", "seats", "asks"))
_AT_OPENING = ("id", "kind", "clock", "spectators", "commitment", "event_tag", "event_label", "event_url", "rules_name")
_TUPLES = ("shufflers", "resigning", "earlier_wins", "cast")
_TIMES = tuple(name for name in _PLAIN if name.endswith("_at"))


def stored_rules(options: Mapping[str, Option]) -> Rules:
    return _rules(tuple(options.items()))


@lru_cache(maxsize=1024)
def _rules(options: tuple[tuple[str, Any], ...]) -> Rules:
    return Rules(**dict(options))


def blank_state(table: Table) -> TableState:
    """The table before the first entry of its log."""
    rules = stored_rules(table.rules)
    settled = {name: getattr(table, name) for name in _AT_OPENING}
    return TableState(game=Game.new(rules), seats=(Occupant(),) * rules.players, **settled)


def state_of(table: Table, seats: Iterable[Seat]) -> TableState:
    occupants = tuple(Occupant(Person.of(seat.player) if seat.player else None, seat.bot) for seat in seats)
    plain = {name: getattr(table, name) for name in _PLAIN}
    if table.asks:
        plain["asks"] = tuple(Ask(seat, Person.of(Player.objects.get(pk=pk))) for seat, pk in table.asks)
    return _state(plain, table.rules, table.snapshot, occupants)


def changed_columns(before: TableState, after: TableState) -> dict[str, Any]:
    columns = {name: getattr(after, name) for name in _PLAIN if getattr(after, name) != getattr(before, name)}
    if after.game is not before.game:
        columns["snapshot"] = dump_game(after.game)
    if after.asks != before.asks:
        columns["asks"] = _asks_column(after)
    return columns


def all_columns(state: TableState) -> dict[str, Any]:
    plain = {name: getattr(state, name) for name in _PLAIN if name != "commitment"}
    return plain | {"snapshot": dump_game(state.game), "asks": _asks_column(state)}


def _asks_column(state: TableState) -> list[tuple[int, int]]:
    """No names, which can change or be erased."""
    return [(seat, person.id) for seat, person in state.asks]


def encode(state: TableState) -> str:
    plain = {name: getattr(state, name) for name in _PLAIN}
    if state.asks:
        plain["asks"] = state.asks
    parts = [plain, state.rules.options(), dump_game(state.game), state.seats]
    return json.dumps(parts, separators=(",", ":"), default=datetime.isoformat)


def decode(text: str) -> TableState:
    plain, options, snapshot, seats = json.loads(text)
    plain |= {name: datetime.fromisoformat(plain[name]) for name in _TIMES if plain[name]}
    if "asks" in plain:
        plain["asks"] = tuple(Ask(seat, Person(*person)) for seat, person in plain["asks"])
    return _state(plain, options, snapshot, tuple(Occupant(person and Person(*person), bot) for person, bot in seats))


def _state(plain: dict[str, Any], options: Any, snapshot: Any, seats: tuple[Occupant, ...]) -> TableState:
    plain |= {"status": Status(plain["status"]), **{name: tuple(plain[name]) for name in _TUPLES}}
    plain["handovers"] = tuple(Handover(*handover) for handover in plain["handovers"])
    return TableState(game=load_game(stored_rules(options), snapshot), seats=seats, **plain)
