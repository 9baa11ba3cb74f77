"""The one place where a table ends."""

from games.tables.models import By, Kind, Reason, Status
from games.tables.state import MoveEntry, TableState
from games.tables.storage.store import Draft, change

_ABORTS = (Reason.DESERTED, Reason.UNBEGUN, Reason.ADJUDICATED)


def finish(draft: Draft, reason: Reason, winner: int | None = None, by: By = By.SITE) -> None:
    """End the table, unless it has ended already."""
    if not draft.state.is_over:
        status = Status.ABORTED if reason in _ABORTS else Status.FINISHED
        draft.add(MoveEntry(Kind.END, by, text=reason.value, data={"status": status.value, "winner": winner}))


def finish_if_decided(draft: Draft) -> None:
    if outcome := draft.state.game.outcome:
        finish(draft, Reason(outcome.ending), outcome.winner)


def adjudicate(table_id: str) -> TableState:
    """Stop a game whose result is being decided elsewhere."""
    return change(table_id, lambda draft: finish(draft, Reason.ADJUDICATED))
