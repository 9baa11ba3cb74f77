"""The move path. People, bots, clocks and the API all act through `make_move`."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import LOOK, Action, IllegalAction, Malformed, parse_action
from games.live.refusals import BadRequest, Forbidden, Refused
from games.live.words import in_readers_words
from games.players.models import Player
from games.tables.models import By, Kind, Status
from games.tables.play.ending import finish_if_decided
from games.tables.play.forced_moves import make_forced_bids
from games.tables.state import MoveEntry, TableState
from games.tables.storage.store import Draft, change


class Stale(Refused):
    """An action meant for a moment that has passed: a double click, a second tab, a repeated task."""

    def __init__(self) -> None:
        super().__init__(_("The table has moved on since then, so that was not played."))


class Actor(NamedTuple):
    """A person, who acts for whichever seat is theirs, or the site acting for a seat that it names."""

    by: By
    player_id: int | None = None
    seat: int | None = None

    @classmethod
    def person(cls, player_id: int | None) -> "Actor":
        return cls(By.PERSON, player_id=player_id)


def make_move(
    table_id: str, actor: Actor, turn: int | None, action: Action, known: TableState | None = None
) -> TableState:
    """Apply an action that was chosen at `turn`, or raise `Refused`. A look needs no turn."""

    def decide(draft: Draft) -> None:
        seat = _seat_for(draft.state, actor)
        _check_moment(draft.state, seat, turn, action)
        try:
            draft.add(MoveEntry(Kind.ACTION, actor.by, seat, text=str(action)))
        except IllegalAction as error:
            raise BadRequest(_("You %(reason)s.") % {"reason": in_readers_words(error.reason)}) from error
        make_forced_bids(draft)
        finish_if_decided(draft)

    return change(table_id, decide, known)


def read_move(turn: object, action: object) -> tuple[int | None, Action]:
    """The turn and the action in a message from outside."""
    if not isinstance(action, str):
        raise BadRequest(_('A move needs an "action", such as "play QS".'))
    try:
        parsed = parse_action(action)
    except Malformed as error:
        raise BadRequest(in_readers_words(str(error))) from error
    return _whole_number(turn) if parsed == LOOK else read_turn(turn), parsed


def read_turn(turn: object) -> int:
    if (number := _whole_number(turn)) is None:
        raise BadRequest(_('A move needs the "turn" that it was chosen at, as a whole number.'))
    return number


def _whole_number(value: object) -> int | None:
    if isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 10:
        return int(value)
    return value if type(value) is int else None


def _seat_for(state: TableState, actor: Actor) -> int:
    if actor.seat is not None:
        if bool(state.seats[actor.seat].bot) != (actor.by == By.BOT):
            raise Stale  # the seat changed hands while the bot was thinking
        return actor.seat
    if (seat := state.seat_of(actor.player_id)) is None:
        raise Forbidden(_("You have no seat at this table."))
    if state.seats[seat].bot and not state.is_over:
        raise Refused(_("A bot is holding your seat. Take it back first."))
    return seat


def playing_seat(state: TableState, player: Player) -> int:
    """The seat that they are playing themselves, in a game that is under way."""
    seat = _seat_for(state, Actor.person(player.pk))
    _require_playing(state)
    return seat


def _require_playing(state: TableState) -> None:
    if state.status != Status.PLAYING:
        raise Refused(_("The game is over.") if state.is_over else _("The game has not started."))


def _check_moment(state: TableState, seat: int, turn: int | None, action: Action) -> None:
    _require_playing(state)
    if action == LOOK:
        # Another seat's bid must not spoil a look, but one clicked offline must not turn up a later hand.
        if turn is not None and turn < state.turn_at_deal:
            raise Stale
    elif turn != state.turn:
        raise Stale
    elif seat != state.to_act:
        raise Refused(_("It is not your turn."))


def seat_or_refuse(state: TableState, player: Player) -> int:
    if (seat := state.seat_of(player.pk)) is None:
        raise Forbidden(_("You have no seat at this table."))
    return seat
