"""Asking for an absent guest's seat, and the answer. Whoever asks is most often that guest, in another browser."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts.blocks import blocked_pairs
from games.players.models import Player
from games.players.notices import notify
from games.tables.models import LIVE, By, Kind, Move
from games.tables.seats.passing import last_passing, pass_seat, require_free_to_take, seats_passed_this_hand
from games.tables.seats.presence import absent_seats
from games.tables.state import Ask, MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, change, changes_table, load
from games.tables.terms import Terms

MOST_ASKS = 5  # by one person at one table
RECLAIM_WITHIN = timedelta(minutes=10)


def seats_to_ask_for(terms: Terms, seats: Sequence[Occupant], absent: frozenset[int]) -> list[int]:
    """There has to be a second person, to answer."""
    people = {seat: person for seat, (person, _bot) in enumerate(seats) if person}
    if not terms.hands_over or len(people) < 2:
        return []
    return [seat for seat, person in people.items() if person.is_guest and seat in absent]


def absent_guest(state: TableState, seat: int) -> Person:
    """The guest whose seat may be asked for, or a refusal that says why it may not."""
    if state.is_over:
        raise Refused(_("The game is over."))
    if not state.terms.hands_over:
        raise Refused(_("A seat cannot be handed over at this kind of table."))
    if not 0 <= seat < state.rules.players:
        raise BadRequest(_("There is no such seat."))
    guest, absent = state.seats[seat].person, absent_seats(state.id)
    if guest is None or not guest.is_guest:
        raise Refused(_("Only a guest's seat can be handed over."))
    if seat not in absent:
        raise Refused(_("%(name)s is at the table.") % {"name": guest.name})
    if seat not in seats_to_ask_for(state.terms, state.seats, absent):
        raise Refused(_("There is nobody else at this table to hand the seat over."))
    return guest


def ask(table_id: str, player: Player, seat: int) -> None:
    """A seat takes one request at a time, so that whoever has asked knows that the host's answer is to them."""
    is_new = False

    def decide(draft: Draft) -> None:
        nonlocal is_new
        state, own = draft.state, draft.state.ask_of(player.pk)
        if not (is_new := own is None or own.seat != seat):
            return
        _require_allowed(state, player, seat)
        if own:
            raise Refused(_("You have asked for another seat already."))
        if any(other.seat == seat for other in state.asks):
            raise Refused(_("Someone else has asked for that seat. If it is yours, tell the host to decline."))
        if Move.objects.filter(table_id=table_id, kind=Kind.ASK, player=player).count() >= MOST_ASKS:
            raise Refused(_("You have asked too often at this table."))
        draft.add(MoveEntry(Kind.ASK, By.PERSON, seat, Person.of(player)))

    state = change(table_id, decide)
    if is_new and state.host_id and state.seat_of(state.host_id) in absent_seats(table_id) - {seat}:
        _tell(state.host_id, table_id, _("Someone asks for a seat at your table."))


@changes_table
def stop_asking(draft: Draft, player_id: int) -> None:
    if own := draft.state.ask_of(player_id):
        draft.add(MoveEntry(Kind.ASK, By.PERSON, own.seat))


def hand_over(table_id: str, host: Player, asker_id: int) -> None:
    """Everything is checked again. A request that can no longer be met is ended, so that it stands in nobody's way."""

    def decide(draft: Draft) -> None:
        seat = _to_answer(draft.state, host, asker_id).seat
        asker = Player.objects.get(pk=asker_id)
        _require_allowed(draft.state, asker, seat)
        pass_seat(draft, seat, asker, allowed_by=draft.state.seat_of(host.pk))

    state = load(table_id)
    if state.seat_of(asker_id) is not None and state.seat_of(host.pk) is not None:
        return  # a second press
    seat = _to_answer(state, host, asker_id).seat
    try:
        change(table_id, decide)
    except Refused as refusal:
        decline(table_id, host, asker_id)
        absent_guest(load(table_id), seat)  # raises if the reason is the seat's. The asker's is not the host's to know
        raise Refused(_("They can no longer take that seat.")) from refusal


def decline(table_id: str, host: Player, asker_id: int) -> None:
    def decide(draft: Draft) -> None:
        draft.add(MoveEntry(Kind.ASK, By.PERSON, _to_answer(draft.state, host, asker_id).seat))

    change(table_id, decide)
    _tell(asker_id, table_id, _not_handed_over())


def come_back(table_id: str, guest: Player) -> None:
    """The guest has opened the table again, which ends any request for their seat."""
    state = load(table_id)
    for seat, asker in state.asks:
        if seat == state.seat_of(guest.pk):
            stop_asking(table_id, asker.id)
            _tell(asker.id, table_id, _("%(name)s is back, and keeps the seat.") % {"name": guest.name})


def to_reclaim(state: TableState, guest: Player) -> Move | None:
    """The hand-over of this guest's seat, while they can undo it. It may not have been they who asked."""
    passing = last_passing(state, guest.pk)
    is_recent = passing and passing.data is not None and passing.at > timezone.now() - RECLAIM_WITHIN
    return passing if is_recent else None


@changes_table
def reclaim(draft: Draft, guest: Player) -> None:
    if draft.state.seat_of(guest.pk) is not None:
        return  # a second press
    passing = to_reclaim(draft.state, guest)
    if passing is None or passing.seat is None or draft.state.seats[passing.seat].person is None:
        raise Refused(_("That seat can no longer be taken back."))
    pass_seat(draft, passing.seat, guest)


def follow_guest(guest: Player, member: Player) -> None:
    """A guest who registers or logs in keeps their request, and is still known to have seen the cards that they saw."""
    log = Move.objects.filter(player=guest, kind__in=(Kind.ASK, Kind.PASS_ON, Kind.SEAT), table__status__in=LIVE)
    for table_id in sorted(set(log.values_list("table_id", flat=True))):
        change(table_id, partial(_follow, Person.of(guest), Person.of(member)))


def _follow(guest: Person, member: Person, draft: Draft) -> None:
    state = draft.state
    for seat in seats_passed_this_hand(state, guest.id):
        draft.add(MoveEntry(Kind.PASS_ON, By.SITE, seat, member))
    if state.seat_of(guest.id) is not None:  # the member has another, and no browser is this guest any longer
        draft.add(MoveEntry(Kind.END_LINK, person=guest))
    if own := state.ask_of(guest.id):
        is_free = state.seat_of(member.id) is None and state.ask_of(member.id) is None
        draft.add(MoveEntry(Kind.ASK, By.SITE, own.seat, member if is_free else None))


def _require_allowed(state: TableState, player: Player, seat: int) -> None:
    absent_guest(state, seat)
    require_free_to_take(state, player.pk, seat)
    seated = [person.id for person, _bot in state.seats if person]
    if not player.is_active or any(player.pk in pair for pair in blocked_pairs([player.pk, *seated])):
        raise Refused(_not_handed_over())


def _to_answer(state: TableState, player: Player, asker_id: int) -> Ask:
    if (found := state.ask_of(asker_id)) is None:
        raise Refused(_("They are no longer asking for that seat."))
    if not state.answers_for(found.seat, player.pk):
        raise Forbidden(_("Only the host can do that."))
    return found


def _not_handed_over() -> str:
    """For a block as for a host's no, since nobody is told that they are blocked."""
    return _("The seat was not handed over to you.")


def _tell(player_id: int, table_id: str, text: str) -> None:
    notify(Player.objects.get(pk=player_id), text, reverse("table", args=[table_id]))
