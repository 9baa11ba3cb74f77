"""A guest is known by one browser's cookie. Their private link moves their seat to whichever browser opens it."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, NotFound, Refused
from games.players.accounts.guests import take_after
from games.players.models import Player
from games.tables.models import By, Kind
from games.tables.play.moves import seat_or_refuse
from games.tables.seats.chat import copy_mutes
from games.tables.seats.passing import link_endings, pass_seat
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, change, changes_table, load
from games.tables.terms import Terms


def has_guests(terms: Terms, seats: Sequence[Occupant]) -> bool:
    return terms.private_links and any(person and person.is_guest for person, _bot in seats)


def link_key(state: TableState, guest: Player) -> str:
    seat_or_refuse(state, guest)
    if not (guest.is_guest and state.terms.private_links):
        raise Forbidden(_("To continue on another device, log in there."))
    if state.is_over:
        raise Refused(_("The game is over."))
    return _key(state.id, guest.pk)


def link_owner(state: TableState, key: str) -> Player:
    if state.terms.private_links and not state.is_over:
        seated = [person.id for person, _bot in state.seats if person]
        for guest in Player.objects.filter(pk__in=seated, is_guest=True, is_active=True):
            if constant_time_compare(key, _key(state.id, guest.pk)):
                return guest
    raise NotFound(_("This link no longer works. It has been used or replaced, or the game is over."))


@changes_table
def end_link(draft: Draft, key: str) -> None:
    draft.add(MoveEntry(Kind.END_LINK, By.PERSON, person=Person.of(link_owner(draft.state, key))))


@transaction.atomic
def move_seat(table_id: str, key: str, player: Player) -> TableState:
    guest = link_owner(load(table_id), key)
    if player.is_guest:  # a member is known by their own name, and a stranger's link must not alter their account
        take_after(guest, player)
        copy_mutes(guest, player)

    def decide(draft: Draft) -> None:
        pass_seat(draft, seat_or_refuse(draft.state, link_owner(draft.state, key)), player)

    return change(table_id, decide)


def _key(table_id: str, guest_id: int) -> str:
    """128 bits. They sign a count that only grows, so nothing secret is stored and no old link comes back to life."""
    signed = f"{table_id} {guest_id} {link_endings(table_id, guest_id).count()}"
    return salted_hmac("private-seat", signed, algorithm="sha256").hexdigest()[:32]
