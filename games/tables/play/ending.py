"""The one place where a table ends."""

from games.engine.ending import leader
from games.tables.models import By, Kind, LastHand, Reason, Status
from games.tables.state import MoveEntry, TableState
from games.tables.storage.store import Draft, change, changes_table

_ABORTS = (Reason.DESERTED, Reason.UNBEGUN, Reason.ADJUDICATED, Reason.UNFINISHED)


def finish(draft: Draft, reason: Reason, winner: int | None = None, by: By = By.SITE) -> None:
    """End the table, unless it has ended already."""
    if not draft.state.is_over:
        status = Status.ABORTED if reason in _ABORTS else Status.FINISHED
        draft.add(MoveEntry(Kind.END, by, text=reason.value, data={"status": status.value, "winner": winner}))


def finish_if_decided(draft: Draft) -> None:
    if outcome := draft.state.game.outcome:
        finish(draft, Reason(outcome.ending), outcome.winner)
    elif draft.state.last_hand and draft.state.game.awaits_deal and draft.state.game.sheet:
        winner = leader(draft.state.game.standing.totals)
        if winner is not None or draft.state.last_hand != LastHand.UNLESS_LEVEL:
            finish(draft, Reason.TIME, winner)


@changes_table
def call_time(draft: Draft, last_hand: LastHand) -> None:
    """Between hands it ends the game at once."""
    if not draft.state.is_over and draft.state.last_hand != last_hand:
        draft.add(MoveEntry(Kind.TIME, text=last_hand.value))
        finish_if_decided(draft)


def adjudicate(table_id: str, reason: Reason = Reason.ADJUDICATED) -> TableState:
    """Stop a game whose result is being decided elsewhere."""
    return change(table_id, lambda draft: finish(draft, reason))
