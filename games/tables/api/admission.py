"""Where a program may play. People who compete for a rating or in a league are promised people as opponents."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.players.models import Player
from games.tables.models import Table
from games.tables.play.dealing import add_entropy
from games.tables.seats import leaving, seating
from games.tables.signals import league_game_asked
from games.tables.state import TableState
from games.tables.storage.store import change, load


def tokens_may_play(state: TableState) -> bool:
    sides_with_people = sum(bool(state.people_of(side)) for side in range(state.rules.sides))
    if not state.terms.programs or (state.terms.rated and sides_with_people > 1):
        return False
    all_members = all(seat.person and not seat.person.is_guest for seat in state.seats)
    return not (all_members and any(counts for _receiver, counts in league_game_asked.send(Table, state=state)))


def admit(state: TableState) -> TableState:
    if not tokens_may_play(state):
        raise Forbidden(_("A token cannot play in a league, a tournament, the daily deal or a rated game with people."))
    return state


def viewer_at(state: TableState, player: Player) -> int | None:
    """Where a token cannot play it is not shown the hand either, which a program could give advice on."""
    return player.pk if tokens_may_play(state) else None


@transaction.atomic
def join(table_id: str, player: Player, seat: int | None, entropy: str) -> TableState:
    state = admit(load(table_id))
    own = state.seat_of(player.pk)
    if own is not None and seat in (None, own):
        leaving.take_back(table_id, player)
    else:
        first_open = next((number for number, occupant in enumerate(state.seats) if occupant.is_open), 0)
        # The last seat can make it a league's game, and a refusal then undoes the sitting.
        admit(seating.sit(table_id, player, first_open if seat is None else seat))
    return change(table_id, partial(add_entropy, player_id=player.pk, value=entropy))
