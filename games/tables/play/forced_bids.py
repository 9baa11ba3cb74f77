"""A bid that leaves no choice is made for the player."""

from games.engine.actions import Bid
from games.engine.hand import Phase
from games.tables.models import By, Kind
from games.tables.state import MoveEntry
from games.tables.storage.store import Draft


def make_forced_bids(draft: Draft) -> None:
    while (seat := draft.state.to_act) is not None and draft.state.seats[seat].is_present:
        hand = draft.state.game.hand
        match draft.state.game.legal_actions(seat) if hand and hand.phase is Phase.BIDDING else ():
            case (Bid() as only,):
                draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(only)))
            case _:
                return
