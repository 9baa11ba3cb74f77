"""A bot's advice, for someone who is playing alone with bots."""

import logging
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots.levels import choose_action
from games.bots.search.explaining.reasons import Reason
from games.bots.search.player import can_search
from games.engine import Action, seat_view
from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.tables.play.moves import seat_or_refuse
from games.tables.state import TableState

logger = logging.getLogger(__name__)


class Advice(NamedTuple):
    action: Action
    is_expert: bool


def allows_hints(state: TableState, seat: int) -> bool:
    """A seat that a bot is holding for someone is still a person's."""
    others_are_bots = all(other.bot and not other.person for number, other in enumerate(state.seats) if number != seat)
    return others_are_bots and state.terms.assistance


def hint_for(state: TableState, player: Player) -> Advice:
    seat = seat_or_refuse(state, player)
    if not allows_hints(state, seat):
        raise Forbidden(_("Hints are for casual games in which every other seat is a bot."))
    if state.to_act != seat or not state.seats[seat].is_present:
        raise Refused(_("It is not your turn."))
    view = seat_view(state.game, seat)
    is_expert = can_search(view)
    rng = Random(f"{state.id} {state.turn}")  # asking twice gets the same answer
    return Advice(choose_action("expert" if is_expert else "medium", view, rng), is_expert)


def reason_for(state: TableState, advice: Advice) -> tuple[Action, Reason] | None:
    """The natural alternative to a hint that has just been given, and why it is worse, if it clearly is."""
    if not advice.is_expert:
        return None
    from games.bots.search.assessing import why_not_another  # numba is slow to import

    view, rng = seat_view(state.game, state.to_act), Random(f"{state.id} {state.turn} why")
    try:
        return why_not_another(view, advice.action, rng)
    except Exception:
        logger.exception("A search failed, so the hint has no reason")
        return None
