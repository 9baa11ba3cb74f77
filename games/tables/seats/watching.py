"""Who may look at a table."""

from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.tables.models import Kind, Move, Status, Table
from games.tables.seats.presence import note_presence
from games.tables.state import TableState
from games.tables.storage.secrecy import secrets_released
from games.tables.storage.store import load


def visit(table_id: str, player_id: int | None) -> TableState:
    """The table, for someone who is about to be shown it. Their presence is noted before any card can be sent."""
    state = load(table_id)
    if player_id is not None and state.seat_of(player_id) is not None:
        if not state.is_over:
            note_presence([(table_id, player_id)])
    else:
        if player_id is not None:
            refuse_if_removed(table_id, player_id)
        admit_spectator(state, player_id)
    return state


def admit_spectator(state: TableState, player_id: int | None) -> None:
    if not may_watch(state, player_id) and not (state.is_over and secrets_released(Table.objects.get(pk=state.id))):
        raise Forbidden(_("This table has no spectators."))


def refuse_if_removed(table_id: str, player_id: int) -> None:
    if Move.objects.filter(table_id=table_id, kind=Kind.REMOVE, player=player_id).exists():
        raise Forbidden(_("The host has removed you from this table."))


def may_watch(state: TableState, player_id: int | None) -> bool:
    """Even without spectators, a table has to be seen by those who could take a seat at it."""
    if state.spectators or state.seat_of(player_id) is not None:
        return True
    seat_is_free = state.status == Status.WAITING or any(taker in (None, player_id) for _seat, taker in state.handovers)
    return seat_is_free and state.terms.spectators
