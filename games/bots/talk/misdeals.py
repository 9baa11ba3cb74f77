"""Whether to throw a poor hand in."""

from games.bots.outlook import fair_share
from games.bots.position import Position
from games.bots.talk.contracts import chance_of_nil, side_tricks
from games.engine import MISDEAL, NIL

_GOOD_NIL = 0.75


def calls_misdeal(position: Position) -> bool:
    """A new deal is an average one, so it pays unless this is a good nil, or the side is strong in spite of it."""
    if MISDEAL not in position.view.legal:
        return False
    beside_a_nil = any(map(position.bid_nil, position.partners))
    if NIL in position.legal_bids and not beside_a_nil and chance_of_nil(position) >= _GOOD_NIL:
        return False
    return side_tricks(position).mean < fair_share(position.rules) * position.rules.team_size
