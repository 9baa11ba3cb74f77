"""How a seat played, counted from a score sheet."""

from typing import NamedTuple

from games.engine import Game, Item


class Tally(NamedTuple):
    """Contracts and bags are the side's. Nils are the seat's own."""

    hands: int
    contracts: int
    contracts_made: int
    nils: int
    nils_made: int
    bags: int


def tally(game: Game, seat: int) -> Tally:
    side = game.rules.side_of(seat)
    lines = [line for hand in game.sheet for line in hand.sides[side].lines if line.seat in (None, seat)]
    items = [line.item for line in lines]
    return Tally(
        hands=len(game.sheet),
        contracts=items.count(Item.CONTRACT_MADE) + items.count(Item.CONTRACT_SET),
        contracts_made=items.count(Item.CONTRACT_MADE),
        nils=items.count(Item.NIL_MADE) + items.count(Item.NIL_FAILED),
        nils_made=items.count(Item.NIL_MADE),
        bags=sum(line.count for line in lines if line.item is Item.BAGS),
    )
