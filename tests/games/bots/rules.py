"""House rules drawn at random."""

from games.engine.deck import DECKS
from games.engine.errors import RefusedRules
from games.engine.rules import Rules

OPTIONS = {
    "players": range(2, 9),
    "team_size": (1, 2, 2, 3),
    "deck": tuple(DECKS),
    "bidding": ("free", "free", "mirror", "whiz", "suicide"),
    "min_team_bid": (0, 0, 4, 10),
    "nil": (0, 50, 100),
    "blind_nil": (0, 200),
    "blind_six": (False, True),
    "nil_pass": (0, 0, 4),
    "blind_nil_pass": (0, 2),
    "failed_nil_tricks": ("bags", "help", "ignored"),
    "set_penalty": (0, 10),
    "ten_for_200": (False, True),
    "first_hand_bids_itself": (False, False, True),
    "bag_limit": (0, 1, 10),
    "spades_lead": ("broken", "any"),
    "floor": (None, -200),
    "max_hands": (None, 1),
    "max_sets": (None, None, 1),
    "fixed_hands": (None, None, 2),
}


def house_rules(rng):
    """Options changed one at a time, so that those with many conditions still come up."""
    options = {"blind_nil": 0}
    for name, values in OPTIONS.items():
        changed = options | {name: rng.choice(values)}
        try:
            Rules(**changed)
        except RefusedRules:
            continue
        options = changed
    return Rules(**options)
