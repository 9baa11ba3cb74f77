"""The options of the rules that the search kernel plays. It has its own copy of the rules, compiled for speed.

Add to these once the kernel agrees with the engine: tests/games/bots/search/test_kernel.py compares them.
"""

from functools import lru_cache

from games.engine import Rules

CHOICES = {
    "bidding": ("free", "mirror", "whiz", "suicide", "team"),
    "failed_nil_tricks": ("bags", "help", "ignored"),
    "spades_lead": ("broken", "any"),
    "misdeal": ("never", "no-trumps", "no-trumps-or-no-faces"),
    "opening_lead": ("dealers-left", "high-bid", "low-club", "all-low-clubs"),
}
AT_ANY_VALUE = frozenset(
    {
        *("players", "team_size", "deck", "min_team_bid", "first_hand_bids_itself"),
        *("nil", "blind_nil", "blind_six", "blind_behind", "nil_pass", "blind_nil_pass"),
        *("set_penalty", "ten_for_200", "bag_limit", "bag_penalty"),
        *("target", "floor", "max_hands", "max_sets", "fixed_hands"),
        *("min_bid", "blind_from", "blind_to", "first_trick_trumps", "trim_suits", "bag_value", "bags_reset"),
        *("ten_points", "ten_set_points", "boston", "boston_wins", "sets_in_a_row", "first_hand_least"),
    }
)


@lru_cache(maxsize=256)
def unsupported(rules: Rules) -> frozenset[str]:
    """The options of these rules under which a search would play the wrong game."""
    changed = rules.options().items() - Rules().options().items()
    return frozenset(name for name, value in changed if name not in AT_ANY_VALUE and value not in CHOICES.get(name, ()))
