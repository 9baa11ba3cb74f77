"""What a hand usually brings under a set of rules, from which follows how safe a lead is."""

from functools import lru_cache
from math import sqrt

import numpy as np

from games.bots.search.encoding import fresh_state, table_for, whole_pack
from games.bots.search.kernel import search
from games.bots.search.kernel.layout import ENDING
from games.bots.search.nets import family_of, nets_for
from games.engine import Rules

_HANDS = 500
_LEADERS_LUCK = 0.27  # in standard deviations a hand: the side that gets there first scored more than the average


@lru_cache(maxsize=256)
def usual_hand(rules: Rules) -> tuple[int, int, int]:
    """A table's `usual`, measured by letting the policy play every seat."""
    table, (bid_net, card_net) = table_for(rules, dealer=0), nets_for(family_of(rules))
    fresh, no_plays, look = fresh_state(table), np.zeros(0, np.int64), np.array([search.LOOK])
    deals, _ = search.sample_worlds(table, fresh, *whole_pack(rules), no_plays, 0, 0, bid_net, card_net, _HANDS, 0)
    endings = np.zeros((_HANDS, 1), ENDING)
    search.play_out(table, deals, 0, look, bid_net, card_net, endings)

    bags, spread = endings["bags"].mean(), endings["margin"].std() * sqrt(1 - 1 / rules.sides)
    penalties = bags * rules.bag_penalty / rules.bag_limit if rules.bag_limit else 0
    gain = endings["points"].mean() - penalties + _LEADERS_LUCK * spread
    return max(1, round(gain)), max(1, round(spread)), round(100 * bags)
