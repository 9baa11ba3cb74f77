"""Taking a seat, at the start or as a latecomer between hands; starting with bots; and the rematch."""

from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts.blocks import blocked_pairs
from games.players.mentions import unmarked
from games.players.models import Player
from games.players.notices import notify
from games.tables.models import LIVE, By, Kind, Status, Table, new_table_id
from games.tables.play.dealing import seat_latecomers
from games.tables.play.moves import seat_or_refuse
from games.tables.play.opening import open_table, set_seat, start_if_full
from games.tables.seats.passing import refuse_a_second_hand
from games.tables.seats.tally import settle_tally, wins_tonight
from games.tables.seats.watching import refuse_if_removed
from games.tables.state import Handover, MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, change, changes_table, load


@changes_table
def sit(draft: Draft, player: Player, seat: int) -> None:
    """Take an open seat, giving up any other at the same table; or a bot's that is on offer."""
    state = draft.state
    held = state.seat_of(player.pk)
    if held == seat:
        return
    refuse_if_removed(draft.state.id, player.pk)
    if state.status == Status.PLAYING and state.handovers:
        take_up_offer(draft, player, seat)
        return
    require_waiting(state)
    if not 0 <= seat < state.rules.players:
        raise BadRequest(_("There is no such seat."))
    if not state.seats[seat].is_open:
        raise Refused(_("That seat is taken."))
    if held is not None:
        set_seat(draft, held, Occupant())
    set_seat(draft, seat, Occupant(Person.of(player)))
    _start_if_full(draft)


@changes_table
def start_with_bots(draft: Draft, player: Player, level: str) -> None:
    if draft.state.host_id != player.pk:
        raise Forbidden(_("Only the host can start the game."))
    if draft.state.status == Status.PLAYING:
        return
    require_waiting(draft.state)
    for number, occupant in enumerate(draft.state.seats):
        if occupant.is_open:
            set_seat(draft, number, Occupant(bot=level))
    _start_if_full(draft)


def _start_if_full(draft: Draft) -> None:
    if draft.state.status == Status.WAITING and not any(seat.is_open for seat in draft.state.seats):
        settle_tally(draft)
        start_if_full(draft)


@transaction.atomic
def rematch(table_id: str, player: Player) -> TableState:
    """Take the same seat at the table that follows this one, opening it if nobody else has."""
    offered_id = new_table_id()

    def decide(draft: Draft) -> None:
        seat_or_refuse(draft.state, player)
        if not draft.state.is_over:
            raise Refused(_("The game is not over yet."))
        if not draft.state.terms.rematch:
            raise Refused(_("This game was part of an event, and has no rematch."))
        if not Table.objects.filter(pk=draft.state.rematch_id, status__in=LIVE).exists():
            draft.add(MoveEntry(Kind.REMATCH, By.PERSON, text=offered_id))

    old = change(_last_game_together(table_id), decide)
    own_seat = seat_or_refuse(old, player)
    player.notices.filter(url=reverse("table", args=[old.id])).update(is_read=True)
    if old.rematch_id != offered_id:
        return _rejoin(old.rematch_id, player, own_seat)
    person = Person.of(player)
    seats = [Occupant() if seat.person else seat for seat in old.seats]
    seats[own_seat] = Occupant(person)
    kept: dict[str, Any] = {"clock": old.clock, "spectators": old.spectators, "rules_name": old.rules_name}
    kept["bot_names"] = old.bot_names
    new = open_table(old.rules, seats, person, id=offered_id, earlier_wins=wins_tonight(old, timezone.now()), **kept)
    _tell_the_others(old, player)
    return new


def _last_game_together(table_id: str) -> str:
    """An old result can be pressed after the same people have played on, and the tally is at their latest."""
    state = load(table_id)
    while state.rematch_id:
        following = load(state.rematch_id)
        if not following.is_over or _people(following) != _people(state):
            break
        state = following
    return state.id


def _people(state: TableState) -> set[int]:
    return {person.id for person, _bot in state.seats if person}


def _tell_the_others(old: TableState, player: Player) -> None:
    """The notice leads to the result, whose button gives them their own seat. One that is unread is not repeated."""
    url, people = reverse("table", args=[old.id]), _people(old)
    blocked = {pk for pair in blocked_pairs(people) if player.pk in pair for pk in pair}
    text = _("%(name)s wants to play again.") % {"name": player.marked}
    for other in Player.objects.filter(pk__in=people - blocked - {player.pk}):
        if not other.notices.filter(url=url, text=unmarked(text), is_read=False).exists():
            notify(other, text, url)


@changes_table
def _rejoin(draft: Draft, player: Player, seat: int) -> None:
    """The seat is theirs even if the others have started and given it to a bot."""
    state = draft.state
    if state.is_over or state.seat_of(player.pk) is not None:
        return
    refuse_if_removed(draft.state.id, player.pk)
    free = [number for number, occupant in enumerate(state.seats) if occupant.is_open]
    free = free or [number for number, occupant in enumerate(state.seats) if occupant.person is None]
    if not free:
        raise Refused(_("Every seat at the rematch has been taken."))
    seat = seat if seat in free else free[0]
    if state.assisted and state.to_act is not None:  # whoever took moves back has seen this seat's cards
        draft.add(MoveEntry(Kind.HANDOVER, By.PERSON, seat, Person.of(player), "open"))
        return
    refuse_a_second_hand(state, player.pk, seat)
    set_seat(draft, seat, Occupant(Person.of(player)))
    _start_if_full(draft)


def require_waiting(state: TableState) -> None:
    if state.status != Status.WAITING:
        raise Refused(_("This table has closed.") if state.is_over else _("The game has already started."))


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
