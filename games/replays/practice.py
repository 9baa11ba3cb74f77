"""Playing on from a moment of a replay."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from games.engine import LOOK, Deal
from games.engine.records.record import write_deal
from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.replays.timeline import Moment, game_before
from games.tables.models import By, Kind
from games.tables.play.practice import open_practice
from games.tables.state import MoveEntry, TableState


def check_position(moments: Sequence[Moment], at: int, seat: int) -> None:
    if not 0 <= at < len(moments):
        raise BadRequest(_("This game has no such moment."))
    if not 0 <= seat < moments[at].state.rules.players:
        raise BadRequest(_("There is no such seat."))
    if moments[at].state.game.outcome:
        raise Refused(_("The game is over by then. Step back to an earlier moment."))


def play_from(moments: Sequence[Moment], at: int, player: Player, seat: int, level: str) -> TableState:
    """The position must have passed `check_position`."""
    game = moments[at].state.game
    return open_practice(game.rules, game.start, list(_entries(moments[: at + 1])), player, seat, level)


def _entries(moments: Sequence[Moment]) -> Iterator[MoveEntry]:
    for at, (state, seat, action, _by) in enumerate(moments):
        hand = state.game.hand
        assert hand is not None
        if action is not None:
            if game_before(moments, at) is not moments[at - 1].state.game:
                yield MoveEntry(Kind.ACTION, By.COPY, seat, text=str(LOOK))
            yield MoveEntry(Kind.ACTION, By.COPY, seat, text=str(action))
        elif not state.is_over:  # a resignation is a moment too
            yield MoveEntry(Kind.DEAL, By.COPY, data=write_deal(Deal(hand.dealer, hand.held, hand.stock)))
