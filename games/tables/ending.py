"""The one place where a table ends, and what that makes public."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.tables.models import LIVE, By, Kind, Reason, Status, Table
from games.tables.state import Entry, TableState
from games.tables.store import Draft, change

_ABORTS = (Reason.DESERTED, Reason.UNBEGUN, Reason.ADJUDICATED)


def finish(draft: Draft, reason: Reason, winner: int | None = None, by: By = By.SITE) -> None:
    """End the table, unless it has ended already."""
    if not draft.state.is_over:
        status = Status.ABORTED if reason in _ABORTS else Status.FINISHED
        draft.add(Entry(Kind.END, by, text=reason.value, data={"status": status.value, "winner": winner}))


def finish_if_decided(draft: Draft) -> None:
    if outcome := draft.state.game.outcome:
        finish(draft, Reason(outcome.ending), outcome.winner)


def adjudicate(table_id: str) -> TableState:
    """Stop a game whose result is being decided elsewhere."""
    return change(table_id, lambda draft: finish(draft, Reason.ADJUDICATED))


def secrets_released(table: Table) -> bool:
    """Whether the deals and the seed may be shown. Whatever could show one of them asks here."""
    return table.status not in LIVE and not table.secrets_held


def require_released(table: Table) -> None:
    if not secrets_released(table):
        if table.status in LIVE:
            raise Forbidden(_("This game is not over, so its cards cannot be shown yet."))
        raise Forbidden(_("Other tables still have these deals to play. They are shown when the round closes."))


def released(tables: QuerySet[Table]) -> QuerySet[Table]:
    """`secrets_released`, for a list."""
    return tables.filter(ended_at__isnull=False, secrets_held=False)


def release_secrets(tables: QuerySet[Table]) -> None:
    tables.filter(secrets_held=True).update(secrets_held=False)
