"""Recent partners and opponents, as people to ask."""

from collections.abc import Collection
from typing import NamedTuple

from games.players.models import Player
from games.tables.models import Seat

RECENT_GAMES = 20
MOST_SUGGESTIONS = 8


class Suggestion(NamedTuple):
    player: Player
    was_partner: bool  # in the latest game together


def suggestions_for(player: Player, known_ids: Collection[int]) -> list[Suggestion]:
    """Someone who has blocked the player stays in the list, since their absence would give the block away."""
    own_seats = player.seats.exclude(table__started_at=None).order_by("-table__started_at")
    own_side = dict(own_seats.values_list("table_id", "side")[:RECENT_GAMES])
    seats = (
        Seat.objects.filter(table__in=own_side, player__is_guest=False, player__is_active=True)
        .exclude(player__in=[player.pk, *known_ids])
        .exclude(player__in=player.blocks.values("blocked"))
        .select_related("player")
        .order_by("-table__started_at", "number")
    )
    found: dict[int, Suggestion] = {}
    for seat in seats:
        if seat.player:
            found.setdefault(seat.player.pk, Suggestion(seat.player, seat.side == own_side[seat.table_id]))
    return list(found.values())[:MOST_SUGGESTIONS]
