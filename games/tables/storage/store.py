"""The one way in which a table is written: append to its log, swap in the new snapshot, then tell everyone."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import wraps
from inspect import Signature, signature
from itertools import groupby
from operator import attrgetter
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.broadcast import broadcast
from games.live.broker import send_if_possible
from games.live.refusals import NotFound, Refused
from games.tables.models import Kind, Seat, Table
from games.tables.signals import table_finished
from games.tables.state import MoveEntry, TableState, apply
from games.tables.storage.codec import changed_columns, encode, state_of
from games.tables.storage.compare_and_swap import Row, swap
from games.tables.timing.schedule import TRICK_PAUSE, is_a_formality, next_due, paced

P = ParamSpec("P")

_OF_A_PERSON = ("username", "guest_name", "is_guest", "deleted_at", "pace", "finish_certain", "avatar")
_ATTEMPTS = 20  # each one that is lost is another writer's success, and a table has few writers


class Draft:
    """A change in the making: the entries to append, and the state that they lead to."""

    def __init__(self, state: TableState) -> None:
        self.state = state
        self.entries: list[MoveEntry] = []
        self.now = timezone.now()

    def add(self, entry: MoveEntry) -> None:
        self.state = apply(self.state, entry, self.now)
        self.entries.append(entry)


def load(table_id: str) -> TableState:
    if found := _states(Seat.objects.filter(table_id=table_id)):
        return found[0]
    raise NotFound(_("There is no such table."))


def load_all(table_ids: Iterable[str]) -> dict[str, TableState]:
    return {state.id: state for state in _states(Seat.objects.filter(table_id__in=table_ids))}


def _states(seats: QuerySet[Seat]) -> list[TableState]:
    """One query, so that the seats and the snapshot are of the same moment."""
    wanted = ("number", "bot", "table", *(f"player__{name}" for name in _OF_A_PERSON))
    rows = seats.select_related("table", "player").only(*wanted)
    in_order = sorted(rows.order_by(), key=attrgetter("table_id", "number"))  # Django is slow to order so many columns
    tables = (list(own) for _id, own in groupby(in_order, attrgetter("table_id")))
    return [state_of(own[0].table, own) for own in tables]


def change(table_id: str, decide: Callable[[Draft], None], known: TableState | None = None) -> TableState:
    """Commit the entries that `decide` adds, and return the new state.

    Nothing is locked while `decide` runs. If another writer gets in first, it runs again on the newer state, so it must
    not write anything itself. `known` is a state that the caller already has: it saves a read, and may be out of date.
    """
    for _attempt in range(_ATTEMPTS):
        before = known or load(table_id)
        draft = Draft(before)
        try:
            decide(draft)
        except Refused:
            if not known:
                raise
        else:
            if not draft.entries and not known:
                return before
            if draft.entries and (after := _commit(before, draft)):
                return after
        known = None
    raise Refused(_("The table is busy. Try again."))


def changes_table(decide: Callable[Concatenate[Draft, P], None]) -> Callable[Concatenate[str, P], TableState]:
    """Makes a function of a draft into one of a table's id, which commits through `change`."""

    @wraps(decide)
    def changing(table_id: str, *args: P.args, **kwargs: P.kwargs) -> TableState:
        return change(table_id, lambda draft: decide(draft, *args, **kwargs))

    draft, *others = signature(decide).parameters.values()
    changing.__signature__ = Signature([draft.replace(name="table_id", annotation=str), *others])  # type: ignore[attr-defined]
    return changing  # type: ignore[return-value]


def table_group(table_id: str) -> str:
    """Hears each new state."""
    return f"table.{table_id}"


def company_group(table_id: str) -> str:
    """Hears of what makes no new state: chat, and people's preferences."""
    return f"company.{table_id}"


def enqueue(table_id: str, turn: int, due_at: datetime | None = None, task: str = "advance") -> None:
    """Ask a worker to do what is due. If the request is lost, the sweep makes it again."""
    eta = due_at if due_at and due_at > timezone.now() else None
    send_if_possible(f"games.tables.tasks.{task}", (table_id, turn), eta)


def _commit(before: TableState, draft: Draft) -> TableState | None:
    after = replace(draft.state, due_at=next_due(before, draft.state, draft.now))
    moves = [_row(entry, number, draft.now) for number, entry in enumerate(draft.entries, before.version + 1)]
    # The swap is on the version and not the turn, which a look leaves alone: a bid could overwrite that look.
    if not swap(before.id, before.version, changed_columns(before, after), moves):
        return None
    is_undo = draft.entries[0].kind == Kind.UNDO
    transaction.on_commit(lambda: _announce(before, after, is_undo), robust=True)
    return after


def _row(entry: MoveEntry, number: int, at: datetime) -> Row:
    row = entry._asdict()
    person = row.pop("person")
    row.update(player_id=person and person.id, number=number, at=at)
    return row


def _announce(before: TableState, after: TableState, is_undo: bool) -> None:
    broadcast(table_group(after.id), {"type": "table.changed", "version": after.version, "state": encode(after)})
    # Clocks are left to the sweep: nearly every one is beaten, and a task for each would double the broker's work.
    if after.due_at and after.due_at != before.due_at and not after.on_the_clock:
        enqueue(after.id, after.turn, after.due_at)
    # Playing out what has just been taken back would leave no way to go further back.
    if after.turn != before.turn and not is_undo and is_a_formality(after):
        once_read = timezone.now() + timedelta(seconds=paced(TRICK_PAUSE, after.seats))
        enqueue(after.id, after.turn, once_read, "finish_hand")  # if this is lost, the hand is simply played
    if after.is_over and not before.is_over:
        table_finished.send_robust(Table, table_id=after.id)


def with_seats(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.prefetch_related(Prefetch("seats", Seat.objects.select_related("player")))


def states_of(tables: QuerySet[Table]) -> list[TableState]:
    """For lists. A move may land between its two queries, so act on `store.load` and not on these."""
    return [state_of(table, table.seats.all()) for table in with_seats(tables)]
