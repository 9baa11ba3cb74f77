"""Opening a table, and taking and leaving its seats."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.engine.game import Game
from games.engine.presets import nearest_preset
from games.engine.rules import Rules
from games.engine.snapshot import dump_game
from games.live import limits
from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.tables.dealing import deal_if_shuffled
from games.tables.handover import take_up_offer
from games.tables.models import By, Kind, Seat, Status, Table, new_table_id
from games.tables.state import Entry, Occupant, Person, TableState
from games.tables.store import Draft, change
from games.tables.watching import refuse_if_removed

DEFAULT_BOT = "expert"  # a poor partner spoils more games than strong opponents do
RATED_CLOCK = 30


@transaction.atomic
def open_table(rules: Rules, seats: Sequence[Occupant], host: Person | None, **columns: Any) -> TableState:
    """A new table, with any of `Table`'s columns that are settled at the start. Play starts when no seat is open."""
    if columns.get("rated") and not columns.get("clock"):
        columns["clock"] = RATED_CLOCK
    if len(seats) != rules.players:
        raise BadRequest(_("These rules are for %(players)d seats.") % {"players": rules.players})
    if host:
        limits.spend("tables", host.id)
    columns.setdefault("public", columns.get("listed") or columns.get("rated") or False)
    snapshot = dump_game(Game.new(rules))
    table = Table.objects.create(rules=rules.options(), preset=nearest_preset(rules), snapshot=snapshot, **columns)
    Seat.objects.bulk_create(
        Seat(table=table, number=number, side=rules.side_of(number)) for number in range(rules.players)
    )

    def decide(draft: Draft) -> None:
        if host:
            draft.add(Entry(Kind.HOST, person=host))
        for number, occupant in enumerate(seats):
            if not occupant.is_open:
                put(draft, number, occupant)
        _start_if_full(draft)

    return change(table.pk, decide)


def play_now(player: Player) -> TableState:
    person = Person.of(player)
    return open_table(Rules(), [Occupant(person), *[Occupant(bot=DEFAULT_BOT)] * 3], person, public=True)


def sit(table_id: str, player: Player, seat: int) -> TableState:
    """Take an open seat, giving up any other at the same table; or a bot's that is on offer."""

    def decide(draft: Draft) -> None:
        state = draft.state
        held = state.seat_of(player.pk)
        if held == seat:
            return
        refuse_if_removed(table_id, player.pk)
        if state.status == Status.PLAYING and state.handovers:
            take_up_offer(draft, player, seat)
            return
        require_waiting(state)
        if not 0 <= seat < state.rules.players:
            raise BadRequest(_("There is no such seat."))
        if not state.seats[seat].is_open:
            raise Refused(_("That seat is taken."))
        if held is not None:
            put(draft, held, Occupant())
        put(draft, seat, Occupant(Person.of(player)))
        _start_if_full(draft)

    return change(table_id, decide)


def start_with_bots(table_id: str, player: Player, level: str) -> TableState:
    def decide(draft: Draft) -> None:
        if draft.state.host_id != player.pk:
            raise Forbidden(_("Only the host can start the game."))
        if draft.state.status == Status.PLAYING:
            return
        require_waiting(draft.state)
        for number, occupant in enumerate(draft.state.seats):
            if occupant.is_open:
                put(draft, number, Occupant(bot=level))
        _start_if_full(draft)

    return change(table_id, decide)


@transaction.atomic
def rematch(table_id: str, player: Player) -> TableState:
    """Take the same seat at the table that follows this one, opening it if nobody else has."""
    offered_id = new_table_id()

    def decide(draft: Draft) -> None:
        seat_or_refuse(draft.state, player)
        if not draft.state.is_over:
            raise Refused(_("The game is not over yet."))
        if draft.state.event_url:
            raise Refused(_("This game was part of an event, and has no rematch."))
        if not draft.state.rematch_id or _was_aborted(draft.state.rematch_id):
            draft.add(Entry(Kind.REMATCH, By.PERSON, text=offered_id))

    old = change(table_id, decide)
    own_seat = seat_or_refuse(old, player)
    if old.rematch_id != offered_id:
        return _rejoin(old.rematch_id, player, own_seat)
    person = Person.of(player)
    seats = [Occupant() if seat.person else seat for seat in old.seats]
    seats[own_seat] = Occupant(person)
    return open_table(old.rules, seats, person, id=offered_id, clock=old.clock, spectators=old.spectators)


def seat_or_refuse(state: TableState, player: Player) -> int:
    seat = state.seat_of(player.pk)
    if seat is None:
        raise Forbidden(_("You have no seat at this table."))
    return seat


def put(draft: Draft, seat: int, occupant: Occupant, by: By = By.PERSON) -> None:
    if occupant.bot and occupant.bot not in LEVELS:
        raise BadRequest(_("There is no such bot. The levels are %(levels)s.") % {"levels": ", ".join(LEVELS)})
    draft.add(Entry(Kind.SEAT, by, seat, occupant.person, occupant.bot))


def _rejoin(table_id: str, player: Player, seat: int) -> TableState:
    """The seat is theirs even if the others have started and given it to a bot."""

    def decide(draft: Draft) -> None:
        state = draft.state
        if state.is_over or state.seat_of(player.pk) is not None:
            return
        refuse_if_removed(table_id, player.pk)
        free = [number for number, occupant in enumerate(state.seats) if occupant.person is None]
        if not free:
            raise Refused(_("Every seat at the rematch has been taken."))
        put(draft, seat if seat in free else free[0], Occupant(Person.of(player)))
        _start_if_full(draft)

    return change(table_id, decide)


def _was_aborted(table_id: str) -> bool:
    return Table.objects.filter(pk=table_id, status=Status.ABORTED).exists()


def require_waiting(state: TableState) -> None:
    if state.status != Status.WAITING:
        raise Refused(_("This table has closed.") if state.is_over else _("The game has already started."))


def _start_if_full(draft: Draft) -> None:
    if draft.state.status == Status.WAITING and not any(seat.is_open for seat in draft.state.seats):
        draft.add(Entry(Kind.START))
        deal_if_shuffled(draft)
