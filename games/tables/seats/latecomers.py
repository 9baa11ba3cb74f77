"""A latecomer takes a bot's seat that the host has offered. The seat changes hands only between hands."""

from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player
from games.tables.models import By, Kind, Status
from games.tables.play.dealing import seat_latecomers
from games.tables.state import Handover, MoveEntry, Person, TableState
from games.tables.storage.store import Draft


def allows_latecomers(state: TableState) -> bool:
    return state.status == Status.PLAYING and state.terms.latecomers


def take_up_offer(draft: Draft, player: Player, seat: int) -> None:
    state = draft.state
    if Handover(seat, player.pk) in state.handovers:
        return
    if state.seat_of(player.pk) is not None or any(player_id == player.pk for _seat, player_id in state.handovers):
        raise Refused(_("You already have a seat at this table."))
    if Handover(seat) not in state.handovers:
        raise Refused(_("That seat is taken."))
    draft.add(MoveEntry(Kind.HANDOVER, By.PERSON, seat, Person.of(player), "open"))
    if state.game.awaits_deal:
        seat_latecomers(draft)
