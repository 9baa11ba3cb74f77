"""What a table's host may do, beyond starting the game."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.players.notices import notify
from games.tables.models import By, Kind
from games.tables.play.opening import set_seat
from games.tables.seats.seating import allows_latecomers, require_waiting
from games.tables.state import MoveEntry, Occupant, TableState
from games.tables.storage.store import Draft, change, changes_table


@changes_table
def swap_seats(draft: Draft, host: Player, one: int, other: int) -> None:
    _require_host(draft.state, host, one, other)
    require_waiting(draft.state)
    first, second = draft.state.seats[one], draft.state.seats[other]
    names = draft.state.bot_names
    if (first, names[one]) != (second, names[other]):
        set_seat(draft, one, Occupant())  # nobody may be in two seats, even for one entry of the log
        set_seat(draft, other, first, bot_name=names[one])
        set_seat(draft, one, second, bot_name=names[other])


def remove(table_id: str, host: Player, seat: int, player_id: int | None) -> TableState:
    """`player_id` is who the host saw there, or None for a bot: the seat may have changed hands since."""

    def decide(draft: Draft) -> None:
        _require_host(draft.state, host, seat)
        require_waiting(draft.state)
        occupant = draft.state.seats[seat]
        if occupant.is_open or (occupant.person.id if occupant.person else None) != player_id:
            raise Refused(_("That seat has changed hands."))
        if player_id == host.pk:
            raise BadRequest(_("You cannot remove yourself. Press Leave instead."))
        set_seat(draft, seat, Occupant())
        if occupant.person:
            draft.add(MoveEntry(Kind.REMOVE, By.PERSON, seat, occupant.person))

    state = change(table_id, decide)
    if player_id is not None:
        text = _("%(name)s has removed you from their table.") % {"name": host.marked}
        notify(Player.objects.get(pk=player_id), text, reverse("home"))
    return state


@changes_table
def set_spectators(draft: Draft, host: Player, allowed: bool) -> None:
    _require_host(draft.state, host)
    if not draft.state.terms.spectators:
        raise Refused(_("A duplicate table has no spectators."))
    if draft.state.spectators != allowed:
        draft.add(MoveEntry(Kind.WATCH, By.PERSON, text="on" if allowed else "off"))


@changes_table
def offer_seat(draft: Draft, host: Player, seat: int, offered: bool) -> None:
    state = draft.state
    _require_host(state, host, seat)
    if not allows_latecomers(state):
        raise Refused(_("A seat can change hands only during an unrated game outside a league or a tournament."))
    if state.seats[seat].person:
        raise Refused(_("That seat is a person's."))
    if offered != any(handover.seat == seat for handover in state.handovers):
        draft.add(MoveEntry(Kind.HANDOVER, By.PERSON, seat, text="open" if offered else "closed"))


def _require_host(state: TableState, player: Player, *seats: int) -> None:
    if state.host_id != player.pk:
        raise Forbidden(_("Only the host can do that."))
    if not all(0 <= seat < state.rules.players for seat in seats):
        raise BadRequest(_("There is no such seat."))
