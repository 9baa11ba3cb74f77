"""Why someone's randomness is not in a game's proof. Only a table's log can say: a record does not."""

from typing import NamedTuple

from games.players.models import Player
from games.replays.sources import Source
from games.tables.models import Kind, Move


class Shuffle(NamedTuple):
    is_duplicate: bool
    late: list[str]  # the people whom the first deal did not wait for any longer
    viewer_added: bool


def shuffle_of(source: Source, viewer: Player | None) -> Shuffle | None:
    if source.is_upload or not source.moments():
        return None
    dealt = source.moments()[0].state
    if dealt.terms.duplicate:
        return Shuffle(is_duplicate=True, late=[], viewer_added=False)
    added = dict(Move.objects.filter(table=source.id, kind=Kind.ENTROPY).values_list("player", "text"))
    seats = zip(dealt.names, dealt.seats, strict=True)
    late = [name for name, seat in seats if seat.person and seat.person.id not in added]
    return Shuffle(is_duplicate=False, late=late, viewer_added=bool(viewer and added.get(viewer.pk)))
