"""Lists of friends as the pages show them, each with where they stand with a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.friends.circle import Friend, circle_of
from games.friends.invitations import waiting_table
from games.friends.models import Invitation
from games.players.models import Player
from games.tables.state import TableState

ON_THE_HOME_PAGE = 5


class Row(NamedTuple):
    player: Player
    is_online: bool
    is_seated: bool = False
    is_invited: bool = False


def rows_at(table: TableState | None, friends: Sequence[Friend]) -> list[Row]:
    if table is None:
        return [Row(*friend) for friend in friends]
    invited = set(Invitation.objects.filter(table=table.id).values_list("friend_id", flat=True))
    return [
        Row(player, is_online, table.seat_of(player.pk) is not None, player.pk in invited)
        for player, is_online in friends
    ]


def friend_list(player: Player, friends: Sequence[Friend]) -> dict[str, Any]:
    """For `friends/list.html`."""
    table = waiting_table(player) if friends else None
    return {"rows": rows_at(table, friends), "table_id": table and table.id}


def home_box(player: Player | None) -> dict[str, Any]:
    """For `friends/home_box.html`."""
    if player is None or player.is_guest:
        return {}
    circle = circle_of(player)
    return friend_list(player, circle.friends[:ON_THE_HOME_PAGE]) | {"requests": len(circle.received)}
