from dataclasses import replace

import pytest

from games.bots.levels import LEVELS
from games.engine.actions import DROP, KEEP
from games.engine.hand import Phase
from tests.games.bots.positions import choice, position

every_level = pytest.mark.parametrize("level", LEVELS)


def passing(hand, bids):
    return position(hand, bids, phase=Phase.PASSING, nil_pass=1)


@every_level
def test_a_nil_bidder_passes_the_ace_of_spades(level):
    assert choice(passing("AS 2S 9H 5H 3H 2H KD 4D 2D 8C 5C 3C 2C", "nil 4 4 4"), level) == "pass AS"


def test_medium_passes_a_bare_king_and_keeps_a_guarded_ace():
    assert choice(passing("3S 2S AH 6H 5H 4H 3H 2H KD 8C 5C 3C 2C", "nil 4 4 4")) == "pass KD"


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_nil_bidders_partner_passes_back_a_low_plain_card(level):
    assert choice(passing("AS KS 2S AH 9H 8H KD 9D 3D QC JC 9C 8C", "4 4 nil 4"), level) == "pass 3D"


@every_level
@pytest.mark.parametrize(("card", "draw"), [("AH", "keep"), ("3S", "keep"), ("7D", "drop")])
def test_a_drafter_keeps_aces_and_trumps(level, card, draw):
    view = position("KC 4H", "- -", phase=Phase.BIDDING, preset="two-player")
    assert choice(replace(view, phase=Phase.DRAFTING, legal=(KEEP, DROP), top_card=card), level) == draw
