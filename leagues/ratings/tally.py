"""The part of a seat's statistics that the ledger keeps."""

from typing import NamedTuple

from games.engine import Game
from games.stats.counts import added, count_hand


class Tally(NamedTuple):
    """Contracts and bags are the side's. Nils are the seat's own."""

    hands: int
    contracts: int
    contracts_made: int
    nils: int
    nils_made: int
    bags: int


def tally(game: Game, seat: int) -> Tally:
    counts = added(count_hand(game.rules, hand, seat) for hand in game.sheet)
    return Tally(*(getattr(counts, name) for name in Tally._fields))
