"""“The rest are mine”: one tap plays out a hand in which the player cannot lose another trick."""

from django.utils.translation import gettext as _

from games.engine import Play, seat_view
from games.engine.certainty import winning_order
from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.tables.models import By, Kind
from games.tables.play.ending import finish_if_decided
from games.tables.play.hints import allows_hints
from games.tables.play.moves import Stale, playing_seat
from games.tables.state import MoveEntry
from games.tables.storage.store import Draft, changes_table


@changes_table
def take_the_rest(draft: Draft, player: Player, turn: int) -> None:
    """It is judged by the seat's view, as the offer is, so a refusal says nothing of the other hands."""
    if turn != draft.state.turn:  # first, as the tap before may have ended the game
        raise Stale
    seat = playing_seat(draft.state, player)
    if not allows_hints(draft.state, seat):
        raise Forbidden(_("The rest can be claimed only in a casual game in which every other seat is a bot."))
    if not (order := winning_order(seat_view(draft.state.game, seat))):
        raise Refused(_("The rest can be claimed only on your turn, with cards that win however the others lie."))
    # The first card is the player's own move, so that an undo takes the claim back and no more.
    own, by = iter(order), By.PERSON
    while (to_act := draft.state.to_act) is not None:
        action = Play(next(own)) if to_act == seat else draft.state.game.legal_actions(to_act)[-1]
        draft.add(MoveEntry(Kind.ACTION, by, to_act, text=str(action)))
        by = By.SITE
    finish_if_decided(draft)
