"""Passing a guest's seat, with its cards, to another player: by the guest's private link, or by the host's leave."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.tables.models import By, Kind, Move, Status
from games.tables.play.opening import set_seat
from games.tables.seats.leaving import pass_on_hosting
from games.tables.seats.watching import refuse_if_removed
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft


def pass_seat(draft: Draft, seat: int, player: Player, allowed_by: int | None = None) -> None:
    """The hosting goes with the seat. A bot that was holding it steps aside. `allowed_by` is another seat."""
    state, person = draft.state, Person.of(player)
    require_free_to_take(state, player.pk, seat)
    draft.add(MoveEntry(Kind.PASS_ON, By.PERSON, seat, state.seats[seat].person, data=allowed_by))
    set_seat(draft, seat, Occupant(person))
    if state.seat_of(state.host_id) == seat:
        draft.add(MoveEntry(Kind.HOST, person=person))
    pass_on_hosting(draft)
    if seat in state.resigning:
        draft.add(MoveEntry(Kind.PLAY_ON, By.SITE, seat))


def require_free_to_take(state: TableState, player_id: int, seat: int) -> None:
    if state.seat_of(player_id) is not None:
        if state.status == Status.WAITING:
            raise Refused(_("You already have a seat at this table. Leave that one first."))
        raise Refused(_("You already have a seat at this table."))
    refuse_if_removed(state.id, player_id)
    refuse_a_second_hand(state, player_id, seat)


def refuse_a_second_hand(state: TableState, player_id: int, seat: int) -> None:
    if seats_passed_this_hand(state, player_id) - {seat}:
        raise Forbidden(_("You have had another seat's cards in this hand. Try again when it ends."))


def seats_passed_this_hand(state: TableState, player_id: int) -> set[int | None]:
    if state.game.awaits_deal:
        return set()
    deal = Move.objects.filter(table_id=state.id, kind=Kind.DEAL).order_by("-number").values("number")[:1]
    passed = Move.objects.filter(table_id=state.id, kind=Kind.PASS_ON, player=player_id, number__gt=deal)
    return set(passed.values_list("seat", flat=True))


def last_passing(state: TableState, player_id: int) -> Move | None:
    """The entry by which they came to have no seat, if that is how."""
    if state.is_over or state.seat_of(player_id) is not None:
        return None
    last = link_endings(state.id, player_id).last()
    return last if last and last.kind == Kind.PASS_ON else None


def link_endings(table_id: str, player_id: int) -> QuerySet[Move]:
    return Move.objects.filter(table_id=table_id, kind__in=(Kind.PASS_ON, Kind.END_LINK), player=player_id)
