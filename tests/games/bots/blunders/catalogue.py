"""Every family of blunders."""

from tests.games.bots.blunders import bids, card_play, last_hand, nil_play, passes

FAMILIES = [family for kind in (bids, passes, nil_play, card_play, last_hand) for family in kind.FAMILIES]
