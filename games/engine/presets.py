"""Named sets of options, and reading rules from JSON."""

from dataclasses import replace
from functools import lru_cache

from games.engine.errors import RefusedRules, quoted
from games.engine.rules import Rules, outdated_options

_SOLO = Rules(team_size=1, nil=50, bag_limit=5, bag_penalty=50, target=300)

PRESETS = {
    "classic": Rules(),
    "deuces-high": Rules(deck="deuces-high"),
    "quick": Rules(target=250, max_hands=4),
    "blind-nil-200": Rules(blind_nil=200, blind_behind=100, blind_nil_pass=2, floor=-200),
    "jokers": Rules(deck="jokers"),
    "jjdd": Rules(
        deck="joker-joker-deuce-deuce",
        nil=0,
        blind_nil=0,
        blind_six=True,
        blind_behind=100,
        min_team_bid=4,
        ten_for_200=True,
        first_hand_bids_itself=True,
        target=350,
        max_sets=2,
    ),
    "jjd": Rules(
        deck="joker-joker-deuce",
        trim_suits="DHC",
        bidding="team",
        nil=0,
        blind_nil=0,
        blind_six=True,
        blind_to=10,
        blind_behind=100,
        min_team_bid=4,
        ten_for_200=True,
        first_hand_bids_itself=True,
        boston_wins=True,
    ),
    "tournament": Rules(target=300, floor=-250, max_hands=7),
    "mirror": Rules(bidding="mirror", blind_nil=0),
    "whiz": Rules(bidding="whiz", blind_nil=0),
    "suicide": Rules(bidding="suicide", blind_nil=0, min_team_bid=4),
    "solo": _SOLO,
    "cutthroat": Rules(players=3, team_size=1),
    "two-player": Rules(players=2, team_size=1, blind_nil=0, target=300),
    "five-player": replace(_SOLO, players=5, target=200),
    "six-player": Rules(players=6),
    "seven-player": replace(_SOLO, players=7, target=200),
    "eight-player": Rules(players=8, nil=50, target=300),
}


def parse_rules(data: object) -> Rules:
    """Read a preset's name, or an object of a `preset` (classic if left out) and overrides.

    >>> parse_rules({"preset": "quick", "blind_nil": 200}).target
    250
    """
    if isinstance(data, str):
        data = {"preset": data}
    if not isinstance(data, dict):
        raise RefusedRules(f"rules must be an object of options, not {quoted(data)}.")
    overrides = dict(data)
    preset = overrides.pop("preset", "classic")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise RefusedRules(f"There is no preset {quoted(preset)}. Choose from {', '.join(PRESETS)}.")
    known = PRESETS[preset].options()
    for name in overrides:
        if name not in known:
            raise RefusedRules(f"There is no option {quoted(name)}.")
    return replace(PRESETS[preset], **overrides)


def parse_new_rules(data: object) -> Rules:
    """As `parse_rules`, for a game that has yet to be played."""
    rules = parse_rules(data)
    if outdated := outdated_options(rules):
        raise RefusedRules(" ".join(outdated.values()))
    return rules


@lru_cache(maxsize=1024)
def nearest_preset(rules: Rules) -> str:
    """The preset that differs in the fewest options, among those for the same seats and sides if there is one."""
    options = rules.options().items()

    def distance(name: str) -> tuple[bool, bool, bool, int]:
        preset = PRESETS[name]
        differing = len(options - preset.options().items())
        is_misnamed = preset.bidding not in ("free", "team", rules.bidding)  # Mirror is nothing but its bidding
        return preset.players != rules.players, preset.team_size != rules.team_size, is_misnamed, differing

    return min(PRESETS, key=distance)
