"""Playing out a hand whose remaining tricks are certain, where everyone has asked for that."""

from games.tables.models import By, Kind
from games.tables.play.ending import finish_if_decided
from games.tables.state import MoveEntry
from games.tables.storage.store import Draft
from games.tables.timing.schedule import is_a_formality


def finish_hand(draft: Draft, turn: int) -> None:
    if draft.state.turn == turn and is_a_formality(draft.state):
        while (seat := draft.state.to_act) is not None:
            draft.add(MoveEntry(Kind.ACTION, By.SITE, seat, text=str(draft.state.game.legal_actions(seat)[0])))
        finish_if_decided(draft)
