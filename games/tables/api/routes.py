"""Tables through the API. Moves take the same path as the pages'."""

from functools import partial
from typing import Any, Literal

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema
from ninja.decorators import decorate_view
from pydantic import StrictInt

from games.engine import LOOK, RefusedRules, parse_rules, seat_view
from games.engine.certainty import winning_order
from games.live.refusals import BadRequest
from games.players.models import Player
from games.players.web.api import bearer, caller
from games.players.web.throttling import rate_limited
from games.tables.api import admission
from games.tables.api.admission import admit, viewer_at
from games.tables.api.long_polling import wait_for_turn
from games.tables.models import Status, Table
from games.tables.play import hints, moves, opening, the_rest, undoing
from games.tables.play.dealing import add_entropy
from games.tables.play.moves import Actor, make_move, read_move
from games.tables.seats import leaving
from games.tables.seats.watching import visit
from games.tables.state import Occupant, Person, TableState
from games.tables.storage.log import record_of
from games.tables.storage.store import change, load

router = Router(tags=["tables"], auth=bearer)


class NewTable(Schema):
    rules: dict[str, Any] | str = Field("classic", description="A preset's name, or an object of `preset` and options.")
    seats: list[str] = Field(max_length=8, examples=[["me", "open", "bot:easy", "bot:medium"]])
    listed: bool = False
    clock: Literal[0, 15, 30, 60, 120] = 0


class Join(Schema):
    seat: StrictInt | None = Field(None, description="The first open seat, if left out.")
    entropy: str = Field("", description="16 to 64 lower-case hex digits for the deals. Note the `commitment` first.")


_ANY_SEAT = Join.model_validate({})


class Action(Schema):
    turn: StrictInt | None = Field(None, description="As last read from the table. `look` needs none.")
    action: str = Field(examples=["play QS"])


class Turn(Schema):
    turn: StrictInt = Field(description="As last read from the table.")


class Patience(Schema):
    timeout: float = Field(25, ge=0, le=60, allow_inf_nan=False)


class TableOut(Schema):
    """The caller's seat view, and the state of the table. docs/records.md explains the view's fields."""

    id: str
    status: Status
    turn: int
    seat: int | None
    to_act: int | None
    dealer: int | None
    rules: dict[str, Any]
    hand: list[str] | None
    legal: list[str]
    bids: list[str | None]
    plays: list[str]
    tricks: list[int]
    totals: list[int]
    bags: list[int]
    winner: int | None
    phase: str | None
    broken: bool
    cards_held: list[int]
    passed: list[str]
    received: list[str]
    top_card: str | None
    discarded: list[str]
    hands_played: int
    reason: str | None
    players: list[str | None]
    commitment: str
    said: list[str | None] = []
    thrown_in_by: int | None = None
    shown: list[str] = []
    assisted: bool = False
    can_undo: bool = False
    can_take_the_rest: bool = False


@router.post("tables", response=TableOut)
@decorate_view(rate_limited("tables-address"))
@transaction.atomic
def create_table(request: HttpRequest, body: NewTable) -> TableOut:
    """Play starts when no seat is open."""
    person = Person.of(_player(request))
    try:
        rules = parse_rules(body.rules)
    except RefusedRules as error:
        raise BadRequest(str(error)) from error
    if body.seats.count("me") > 1:
        raise BadRequest(_("One person holds one seat."))
    seats = [_occupant(name, person) for name in body.seats]
    state = opening.open_table(rules, seats, person, listed=body.listed, clock=body.clock)
    # Entropy sent before the commitment was seen would prove nothing, so the caller adds none and is not waited for.
    return _shown(change(state.id, partial(add_entropy, player_id=person.id, value="")), person.id)


@router.post("tables/{slug:table_id}/join", response=TableOut)
def join(request: HttpRequest, table_id: str, body: Join = _ANY_SEAT) -> TableOut:
    """Take an open seat, or take back your own from a bot."""
    player = _player(request)
    return _shown(admission.join(table_id, player, body.seat, body.entropy), player.pk)


@router.get("tables/{slug:table_id}", response=TableOut)
def get_table(request: HttpRequest, table_id: str) -> TableOut:
    viewer = viewer_at(load(table_id), _player(request))
    return _shown(visit(table_id, viewer), viewer)


@router.get("tables/{slug:table_id}/wait", response=TableOut)
def wait(request: HttpRequest, table_id: str, patience: Query[Patience]) -> TableOut:
    """Answers when it is your turn or the game is over, or else after `timeout` seconds."""
    player = _player(request)
    viewer = viewer_at(load(table_id), player)
    state = wait_for_turn(table_id, viewer, patience.timeout, request.META.get("REMOTE_ADDR"))
    return _shown(state, viewer_at(state, player))  # it may have filled up, and become a league's game


@router.post("tables/{slug:table_id}/actions", response=TableOut)
def act(request: HttpRequest, table_id: str, body: Action) -> TableOut:
    """409: a stale `turn`, or not your turn. 422: illegal, with the reason. 403: not seated."""
    player = _player(request)
    admit(load(table_id))
    state = visit(table_id, player.pk)
    moves.seat_or_refuse(state, player)
    turn, action = read_move(body.turn, body.action)
    return _shown(
        make_move(table_id, Actor.person(player.pk), None if action == LOOK else turn, action, state), player.pk
    )


@router.post("tables/{slug:table_id}/undo", response=TableOut)
def undo(request: HttpRequest, table_id: str, body: Turn) -> TableOut:
    """Take back your last move of this hand. 409: none, or you have moved since `turn`. 403: not alone with bots."""
    player = _player(request)
    admit(load(table_id))
    return _shown(undoing.undo(table_id, player, body.turn), player.pk)


@router.post("tables/{slug:table_id}/the-rest", response=TableOut)
def take_the_rest(request: HttpRequest, table_id: str, body: Turn) -> TableOut:
    """Play out a hand whose tricks are all yours. 409: they may not be, or a stale `turn`. 403: not alone with bots."""
    player = _player(request)
    admit(load(table_id))
    return _shown(the_rest.take_the_rest(table_id, player, body.turn), player.pk)


@router.post("tables/{slug:table_id}/leave", response=TableOut)
def leave(request: HttpRequest, table_id: str) -> TableOut:
    player = _player(request)
    admit(load(table_id))
    return _shown(leaving.leave(table_id, player), player.pk)


@router.get("tables/{slug:table_id}/record", response=dict[str, Any])
def record(request: HttpRequest, table_id: str) -> dict[str, Any]:
    """403 until the table's secrets are released."""
    return record_of(Table.objects.get(pk=load(table_id).id))


def _player(request: HttpRequest) -> Player:
    player = caller(request)
    assert player is not None
    return player


def _occupant(name: str, person: Person) -> Occupant:
    kind, _colon, level = name.partition(":")
    if kind == "bot" and level:
        return Occupant(bot=level)
    if name not in ("me", "open"):
        raise BadRequest(_('A seat is "me", "open" or "bot:LEVEL".'))
    return Occupant(person if name == "me" else None)


def _shown(state: TableState, player_id: int | None) -> TableOut:
    seat = state.seat_of(player_id)
    seen = seat_view(state.game, seat)
    view = seen.as_json()
    if seat is not None and state.seats[seat].is_present and hints.allows_hints(state, seat):
        view["can_undo"] = undoing.can_undo(state, seat)
        view["can_take_the_rest"] = state.to_act == seat and bool(winning_order(seen))
    if state.is_over:
        view |= {"to_act": None, "legal": [], "winner": state.winner}
    return TableOut(
        **view,
        id=state.id,
        status=state.status,
        turn=state.turn,
        reason=state.reason or None,
        players=[name or None for name in state.names],
        commitment=state.commitment,
        assisted=state.assisted,
    )
