"""Who may look at a table."""

from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.tables.ending import secrets_released
from games.tables.models import Table
from games.tables.presence import note_presence
from games.tables.state import TableState
from games.tables.store import load


def visit(table_id: str, player_id: int | None) -> TableState:
    """The table, for someone who is about to be shown it. Their presence is noted before any card can be sent."""
    state = load(table_id)
    if player_id is not None and state.seat_of(player_id) is not None:
        if not state.is_over:
            note_presence([(table_id, player_id)])
    elif not state.spectators and not secrets_released(Table.objects.get(pk=table_id)):
        raise Forbidden(_("This table has no spectators."))
    return state
