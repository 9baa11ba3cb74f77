"""A game as a list of moments, from a table's move log or from a record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.engine import LOOK, Action, Game, Phase, parse_action
from games.engine.actions import needs_a_look
from games.engine.records.proof import is_practice
from games.engine.records.record import steps
from games.players.names import LONGEST_NAME
from games.tables.board.table_view import TableView, replay_view
from games.tables.models import By, Kind, Reason, Status, Table
from games.tables.play.ending import finish
from games.tables.state import Occupant, Person, TableState, seat_names
from games.tables.storage.log import standing_history
from games.tables.storage.secrecy import require_released
from games.tables.storage.store import Draft
from games.tables.terms import CASUAL, PRACTICE

_NOT_BY_THE_CARDS = (
    Reason.RESIGNED,
    Reason.FORFEIT,
    Reason.DESERTED,
    Reason.ADJUDICATED,
    Reason.UNBEGUN,
    Reason.TIME,
    Reason.UNFINISHED,
)


class Moment(NamedTuple):
    """The table just after a deal (no `action`) or an action."""

    state: TableState
    seat: int | None = None
    action: Action | None = None
    by: str = By.PERSON

    def view(self, seat: int) -> TableView:
        return replay_view(self.state, seat)


class _NamedMoment(Moment):
    """A record has its own names, which need not be those of this site's bots."""

    names: tuple[str, ...]

    def view(self, seat: int) -> TableView:
        return super().view(seat)._replace(names=self.names)


def moments_of_table(table: Table, even_if_held: bool = False) -> list[Moment]:
    if not even_if_held:
        require_released(table)
    moments: list[Moment] = []
    for move, state in standing_history(table):
        if move.kind == Kind.DEAL:
            moments.append(Moment(state))
        elif move.kind == Kind.ACTION:
            moments.append(Moment(state, move.seat, parse_action(move.text), move.by))
        elif move.kind == Kind.END and moments:
            _end(moments, state)
        elif move.kind == Kind.SEAT and move.by == By.SITE and move.seat is not None and moments:
            moments = _as_a_member(moments, move.seat, state.seats[move.seat].person)
    return moments


def _as_a_member(moments: list[Moment], seat: int, member: Person | None) -> list[Moment]:
    """A guest who registers or logs in, during the game or after it, was that member all along."""
    guest = moments[-1].state.seats[seat].person
    if not (guest and guest.is_guest and member):
        return moments

    def renamed(state: TableState) -> TableState:
        seats = (each._replace(person=member) if each.person == guest else each for each in state.seats)
        return replace(state, seats=tuple(seats))

    return [moment._replace(state=renamed(moment.state)) for moment in moments]


def moments_of_record(record: Any) -> list[Moment]:
    """The record must be legal. What it says of players and the result is used where it makes sense."""
    moments: list[Moment] = []
    played = steps(record)
    count = next(played).game.rules.players
    named = tuple(_occupants(record.get("players"), count))
    seats, names = tuple(Occupant(bot=seat.bot) if seat.bot else seat for seat in named), seat_names(named)
    terms = PRACTICE if is_practice(record) else CASUAL
    assisted = record.get("assisted") is True
    for step in played:
        marks = record["hands"][step.hand].get("made_by")
        by = marks.get(str(step.number)) if isinstance(marks, dict) else None
        state = TableState("", step.game, seats, kind=terms.kind, status=Status.PLAYING, assisted=assisted)
        moments.append(Moment(state, step.seat, step.action, by if by in By.values else By.PERSON))
    if moments and (ended := _ended(moments[-1].state, record.get("result"))):
        _end(moments, ended)
    return [_with_names(moment, names) for moment in moments]


def game_before(moments: Sequence[Moment], at: int) -> Game:
    """The game in which a moment's action was chosen. A record may leave out the look before an ordinary bid."""
    game, (_state, seat, action, _by) = moments[at - 1].state.game, moments[at]
    if seat is not None and needs_a_look(action) and LOOK in game.legal_actions(seat):
        return game.act(seat, LOOK)
    return game


def stops(moments: list[Moment]) -> dict[str, list[int]]:
    """Where stepping by trick and by hand comes to rest."""
    hands, tricks = [], []
    for index, moment in enumerate(moments):
        hand = moment.state.game.hand
        assert hand is not None
        if moment.action is None:
            hands.append(index)
        between_tricks = len(hand.plays) % moment.state.rules.players == 0
        if moment.action is None or (between_tricks and hand.phase in (Phase.PLAYING, Phase.FINISHED)):
            tricks.append(index)
    return {"hands": hands, "tricks": tricks}


def _end(moments: list[Moment], state: TableState) -> None:
    """The last card ends a game in the same moment. Any other ending is a moment of its own."""
    if state.game.outcome:
        moments[-1] = moments[-1]._replace(state=state)
    else:
        moments.append(Moment(state))


def _with_names(moment: Moment, names: tuple[str, ...]) -> Moment:
    named = _NamedMoment(*moment)
    named.names = names
    return named


def _occupants(players: object, count: int) -> Iterator[Occupant]:
    """A bot that has a name comes with a person to bear it."""
    listed = players if isinstance(players, list) and len(players) == count else [None] * count
    for seat, player in enumerate(listed):
        name, bot = (player.get("name"), player.get("bot")) if isinstance(player, dict) else (player, None)
        level = bot if isinstance(bot, str) and bot in LEVELS else ""
        spaced = " ".join(name.split()) if isinstance(name, str) else ""
        shown = "".join(filter(str.isprintable, spaced))[:LONGEST_NAME].strip()
        person = Person(-1 - seat, shown or _("Seat %(number)d") % {"number": seat + 1}, is_guest=False)
        yield Occupant(person if shown or not level else None, level)


def _ended(state: TableState, result: object) -> TableState | None:
    draft = Draft(state)  # never stored
    if outcome := state.game.outcome:
        finish(draft, Reason(outcome.ending), outcome.winner)
    elif isinstance(result, dict) and result.get("reason") in _NOT_BY_THE_CARDS:
        winner = result.get("winner")
        side = winner if type(winner) is int and 0 <= winner < state.rules.sides else None
        finish(draft, Reason(result["reason"]), side)
    return draft.state if draft.entries else None
