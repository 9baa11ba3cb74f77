"""Which options there is no point in showing, given the others."""

from dataclasses import replace

from games.engine import Option, RefusedRules, Rules

# The least that turns an option on. If the engine refuses even that, the option cannot be had.
_TURNED_ON: dict[str, Option] = {
    "misdeal": "no-trumps",
    "min_team_bid": 1,
    "min_bid": 1,
    "first_hand_least": 1,
    "nil_pass": 1,
    "blind_nil": 1,
    "blind_nil_pass": 1,
    "blind_six": True,
    "max_sets": 1,
    "sets_in_a_row": 1,
    "boston_wins": True,
}
# An option that only adjusts others matters while one of them is on.
_ADJUSTS = {
    "nil_pass": ("nil",),
    "failed_nil_tricks": ("nil",),
    "blind_nil_pass": ("blind_nil",),
    "blind_from": ("blind_six",),
    "blind_to": ("blind_six",),
    "blind_behind": ("blind_nil", "blind_six"),
    "ten_points": ("ten_for_200",),
    "ten_set_points": ("ten_for_200",),
    "bag_penalty": ("bag_limit",),
    "bags_reset": ("bag_limit",),
}
_OTHER_ENDINGS = ("target", "floor", "max_hands", "max_sets", "sets_in_a_row", "first_hand_least")


def idle_options(rules: Rules) -> set[str]:
    idle = {name for name, value in _TURNED_ON.items() if not _allows(rules, name, value)}
    idle |= {name for name, others in _ADJUSTS.items() if not any(getattr(rules, other) for other in others)}
    if len(rules.pack) % len(rules.ranking.cards) == 0:  # whole decks are dealt
        idle.add("trim_suits")
    return idle.union(_OTHER_ENDINGS) if rules.fixed_hands else idle


def _allows(rules: Rules, name: str, value: Option) -> bool:
    try:
        replace(rules, **{name: value})  # type: ignore[arg-type]
    except RefusedRules:
        return False
    return True
