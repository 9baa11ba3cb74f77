"""The guided first hand. The learner deals, so they hear every bid and see a whole trick before they play to it."""

from games.engine.game import Standing
from games.engine.rules import Rules
from games.players.models import Player
from games.tables.models import By, Kind
from games.tables.play.practice import open_practice
from games.tables.state import MoveEntry, TableState
from games.tables.terms import LESSON

_RULES = Rules(nil=0, blind_nil=0, max_hands=1)
# Sure winners to count, and a short suit to run out of.
_DEAL = {
    "dealer": 0,
    "deal": [
        "AS KS 6S 4S AH 9H 5H 3H KD 7D 4D 2D 3C",
        "QS 8S 3S KH 8H 2H JD 9D 5D AC TC 7C 4C",
        "JS 7S 2S QH JH 6H AD QD 6D KC 9C 6C 2C",
        "TS 9S 5S TH 7H 4H TD 8D 3D QC JC 8C 5C",
    ],
}


def open_lesson(player: Player) -> TableState:
    dealt = [MoveEntry(Kind.DEAL, By.COPY, data=_DEAL)]
    return open_practice(_RULES, Standing((0, 0), (0, 0)), dealt, player, 0, "medium", LESSON)
