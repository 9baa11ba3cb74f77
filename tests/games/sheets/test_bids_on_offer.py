from itertools import product

import pytest

from games.engine import EngineError, Game, Standing, parse_rules
from games.engine.actions import BLIND_CONTRACTS, BLIND_NIL, NIL, Bid
from games.engine.records.written import bids_on_offer, check_bids


@pytest.mark.parametrize("name", ["classic", "jjd", "jjdd", "suicide", "cutthroat"])
@pytest.mark.parametrize("behind", [0, 1])
def test_the_bids_on_offer_are_just_those_that_a_side_could_make(name, behind):
    rules = parse_rules({"preset": name, "first_hand_bids_itself": False})
    game = Game.new(rules, Standing((0, 100 * behind, 0)[: rules.sides], (0,) * rules.sides))
    every = [None, NIL, BLIND_NIL, *BLIND_CONTRACTS, *map(Bid, range(rules.tricks_in_hand + 2))]
    others = {"team": (Bid(4), None), "suicide": (Bid(4), NIL)}.get(rules.bidding, (Bid(4), Bid(4)))
    possible = set()
    for own in product(every, repeat=rules.team_size):
        bids = tuple((others if rules.side_of(seat) else own)[seat // rules.sides] for seat in range(rules.players))
        try:
            check_bids(game, bids)
        except EngineError:
            continue
        possible.update(filter(None, own))
    assert set(bids_on_offer(game, 0)) == possible
