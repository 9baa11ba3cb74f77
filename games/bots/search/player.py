"""The hard and expert levels."""

import logging
from dataclasses import dataclass
from random import Random

from games.bots.medium import medium_bot
from games.bots.position import Position
from games.bots.search import loading
from games.bots.search.options import unsupported
from games.bots.talk.misdeals import calls_misdeal
from games.engine import MISDEAL, Action, Phase, SeatView

logger = logging.getLogger(__name__)


def can_search(view: SeatView) -> bool:
    """Not under rules that the kernel does not know, nor until it is ready."""
    return view.to_act is not None and not unsupported(view.rules) and loading.is_ready()


@dataclass(frozen=True)
class SearchBot:
    """Medium moves for it where it cannot search, and if a search fails."""

    cards: int  # played in simulation for a usual decision. A clear one takes a fifth as many, a close one four times
    reads_bids: bool = True
    reads_plays: bool = True
    trust: float = 1.0  # in its policy: see `search_for_action`

    def __call__(self, view: SeatView, rng: Random) -> Action:
        if len(view.legal) == 1:
            return view.legal[0]
        if MISDEAL in view.legal and calls_misdeal(Position(view)):
            return MISDEAL
        # Deals sampled without an ear for the estimates would be a poor guide to a pair's contract.
        is_deaf = view.rules.bids_as_team and view.phase is Phase.BIDDING and not self.reads_bids
        if can_search(view) and not is_deaf:
            try:
                return self.search(view, rng)
            except Exception:
                logger.exception("A search failed, so medium moves")
        return medium_bot(view, rng)

    def search(self, view: SeatView, rng: Random) -> Action:
        from games.bots.search.choosing import search_for_action  # these import numba
        from games.bots.search.simulation import Thinking

        thinking = Thinking(self.cards, self.reads_bids, self.reads_plays)
        return search_for_action(Position(view), rng, thinking, self.trust)
