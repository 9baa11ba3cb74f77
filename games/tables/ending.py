"""The one place where a table ends, and what that makes public."""

from django.db.models import QuerySet

from games.tables.models import LIVE, By, Kind, Reason, Status, Table
from games.tables.state import Entry, TableState
from games.tables.store import Draft, change

_ABORTS = (Reason.DESERTED, Reason.UNBEGUN, Reason.ADJUDICATED)


def finish(draft: Draft, reason: Reason, winner: int | None = None, by: By = By.SITE) -> None:
    """End the table, unless it has ended already."""
    if not draft.state.is_over:
        status = Status.ABORTED if reason in _ABORTS else Status.FINISHED
        draft.add(Entry(Kind.END, by, text=reason.value, data={"status": status.value, "winner": winner}))


def adjudicate(table_id: str) -> TableState:
    """Stop a game whose result is being decided elsewhere."""
    return change(table_id, lambda draft: finish(draft, Reason.ADJUDICATED))


def secrets_released(table: Table) -> bool:
    """Whether the deals and the seed may be shown. Whatever could show one of them asks here."""
    return table.status not in LIVE and not table.secrets_held


def release_secrets(tables: QuerySet[Table]) -> None:
    tables.filter(secrets_held=True).update(secrets_held=False)
