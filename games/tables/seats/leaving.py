"""Going from a table and coming back, resigning, and claiming a game that the other side has left."""

from collections.abc import Iterable
from datetime import timedelta
from math import ceil

from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player
from games.tables.models import By, Kind, Move, Reason, Seat, Status
from games.tables.play.ending import finish
from games.tables.play.moves import seat_or_refuse
from games.tables.play.opening import set_seat
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, changes_table
from games.tables.terms import Leaving
from games.tables.timing.uptime import uptime

STAND_IN = "medium"  # never a stronger level: idling must not buy better play
TIME_TO_RETURN = timedelta(seconds=30)


@changes_table
def leave(draft: Draft, player: Player) -> None:
    """Before the start the seat opens again; after it a bot holds it. The last person to go closes the table."""
    state = draft.state
    seat = seat_or_refuse(state, player)
    if state.is_over or state.seats[seat].bot:
        return
    if state.status == Status.WAITING:
        if player.is_guest:  # or it would work again if they sat down again
            draft.add(MoveEntry(Kind.END_LINK, By.PERSON, person=Person.of(player)))
        set_seat(draft, seat, Occupant())
        pass_on_hosting(draft)
    else:
        hand_to_bot(draft, seat, By.PERSON)
    if not draft.state.people_present and state.terms.leaving in (Leaving.CLOSES, Leaving.LOSES):
        close_deserted(draft)


def hand_to_bot(draft: Draft, seat: int, by: By) -> None:
    """The seat's owner has gone, by choice or by the clock."""
    set_seat(draft, seat, draft.state.seats[seat]._replace(bot=STAND_IN), by)
    if draft.state.terms.leaving is Leaving.LOSES and not has_begun(draft.state, seat):
        finish(draft, Reason.UNBEGUN, by=by)
    pass_on_hosting(draft)
    if by == By.PERSON:
        _resign_if_agreed(draft)
    elif not draft.state.is_over and set(draft.state.resigning) & set(draft.state.rules.partners_of(seat)):
        draft.add(MoveEntry(Kind.PLAY_ON, by, seat))  # running out of time is not agreeing to resign


def has_begun(state: TableState, seat: int) -> bool:
    """Whether the seat's owner may have seen a card, or has bid. An arranged partner could have told them theirs."""
    hand = state.game.hand
    seats = state.people_of(state.rules.side_of(seat)) if state.terms.arranged else [seat]
    face_up = [number for number in seats if hand and (state.game.sheet or number not in hand.face_down)]
    # Cards can be face up for someone who never opened the page.
    return Seat.objects.filter(table_id=state.id, number__in=face_up, seen_at__isnull=False).exists()


def close_deserted(draft: Draft) -> None:
    state = draft.state
    if state.terms.leaving is not Leaving.LOSES or state.status != Status.PLAYING:
        finish(draft, Reason.DESERTED)
        return
    bot_sides = [side for side in range(state.rules.sides) if not state.people_of(side)]
    finish(draft, Reason.FORFEIT, bot_sides[0] if len(bot_sides) == 1 else None)


@changes_table
def take_back(draft: Draft, player: Player) -> None:
    seat = seat_or_refuse(draft.state, player)
    if draft.state.seats[seat].bot and not draft.state.is_over:
        set_seat(draft, seat, Occupant(Person.of(player)))
        pass_on_hosting(draft)


@changes_table
def resign(draft: Draft, player: Player) -> None:
    """Offer to resign. The side does once all of its people who are still there have offered."""
    seat = _playing_seat(draft.state, player)
    if draft.state.rules.sides != 2:
        raise Refused(_("Only a game between two sides can be resigned."))
    _allow_time_to_return(draft, draft.state.rules.partners_of(seat))
    if seat not in draft.state.resigning:
        draft.add(MoveEntry(Kind.RESIGN, By.PERSON, seat))
    _resign_if_agreed(draft)


@changes_table
def play_on(draft: Draft, player: Player) -> None:
    """Withdraw an offer to resign, or decline a partner's."""
    seat = _playing_seat(draft.state, player)
    if set(draft.state.resigning) & {seat, *draft.state.rules.partners_of(seat)}:
        draft.add(MoveEntry(Kind.PLAY_ON, By.PERSON, seat))


@changes_table
def claim_win(draft: Draft, player: Player) -> None:
    side = draft.state.rules.side_of(_playing_seat(draft.state, player))
    if not draft.state.opponents_gone(side):
        raise Refused(_("You can claim the win only while all of your opponents are gone."))
    rules = draft.state.rules
    _allow_time_to_return(draft, [seat for seat in range(rules.players) if rules.side_of(seat) != side])
    finish(draft, Reason.FORFEIT, side, By.PERSON)


def _allow_time_to_return(draft: Draft, seats: Iterable[int]) -> None:
    """Ending the game makes leavers of whoever is gone, so those whom the clock has just put out get a moment."""
    for seat in seats:
        person, bot = draft.state.seats[seat]
        went = Move.objects.filter(table_id=draft.state.id, seat=seat, kind=Kind.SEAT).last()
        if person and bot and went and went.by == By.CLOCK:
            left = max(went.at, uptime().since) + TIME_TO_RETURN - draft.now
            if left > timedelta(0):
                text = _("%(name)s has %(seconds)d more seconds to come back. Try again then.")
                raise Refused(text % {"name": person.name, "seconds": ceil(left.total_seconds())})


def _playing_seat(state: TableState, player: Player) -> int:
    seat = seat_or_refuse(state, player)
    if state.status != Status.PLAYING:
        raise Refused(_("The game is over.") if state.is_over else _("The game has not started."))
    if state.seats[seat].bot:
        raise Refused(_("A bot is holding your seat. Take it back first."))
    return seat


def _resign_if_agreed(draft: Draft) -> None:
    state = draft.state
    for side in {state.rules.side_of(seat) for seat in state.resigning}:
        present = {seat for seat in state.people_of(side) if state.seats[seat].is_present}
        if present and present <= set(state.resigning):
            finish(draft, Reason.RESIGNED, 1 - side, By.PERSON)


def pass_on_hosting(draft: Draft) -> None:
    present = draft.state.people_present
    if draft.state.host_id and present and all(person.id != draft.state.host_id for person in present):
        draft.add(MoveEntry(Kind.HOST, person=present[0]))
