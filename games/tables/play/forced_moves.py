"""Moves that leave no choice are made for the player: a forced bid, and tricks that are certain if all have asked."""

from games.engine import Bid, Phase
from games.tables.models import By, Kind
from games.tables.play.ending import finish_if_decided
from games.tables.state import MoveEntry
from games.tables.storage.store import Draft
from games.tables.timing.schedule import is_a_formality


def make_forced_bids(draft: Draft) -> None:
    if draft.state.rules.misdeal != "never":
        return  # or waiting for a player would show that they could call one
    while (seat := draft.state.to_act) is not None and draft.state.seats[seat].is_present:
        hand = draft.state.game.hand
        match draft.state.game.legal_actions(seat) if hand and hand.phase is Phase.BIDDING else ():
            case (Bid() as only,):
                draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(only)))
            case _:
                return


def finish_hand(draft: Draft, turn: int) -> None:
    if draft.state.turn == turn and is_a_formality(draft.state):
        while (seat := draft.state.to_act) is not None:
            draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(draft.state.game.legal_actions(seat)[0])))
        finish_if_decided(draft)
