"""The variations that the families are spread over."""

from dataclasses import replace

from games.engine import PRESETS, Rules

_NAMED = "classic jokers deuces-high mirror whiz suicide six-player eight-player"
SOLO = ("two-player", "cutthroat", "solo", "five-player", "seven-player")

TABLES = {
    **{name: PRESETS[name] for name in (*_NAMED.split(), *SOLO)},
    "jjdd": replace(PRESETS["jjdd"], first_hand_bids_itself=False),
    "jjd": replace(PRESETS["jjd"], first_hand_bids_itself=False),
    "bids itself": PRESETS["jjdd"],
    "team": Rules(bidding="team", deck="joker-joker-deuce"),
    "pass one": Rules(nil_pass=1, blind_nil_pass=1),
    "pass one, jokers": Rules(deck="jokers", nil_pass=1, blind_nil_pass=1),
    "pass one, team": Rules(bidding="team", nil_pass=1, blind_nil_pass=1),
    "pass one, six": Rules(players=6, nil_pass=1, blind_nil_pass=1),
    "pass two, deuces": Rules(deck="deuces-high", nil_pass=2, blind_nil_pass=2),
    "pass four": Rules(blind_nil=200, blind_nil_pass=4),
    "pass four, jokers": Rules(deck="jokers", blind_nil=200, blind_nil_pass=4),
    "pass four, six": Rules(players=6, blind_nil=200, blind_nil_pass=4),
    "blind nil 200": Rules(blind_nil=200),
    # At these the script has a part: see `deals.py`.
    "blind nil": Rules(blind_nil=200, blind_nil_pass=1),
    "blind six": replace(PRESETS["jjdd"], first_hand_bids_itself=False, blind_behind=0),
    "odd partner": Rules(),
}

PROMOTED = ("jokers", "deuces-high", "jjdd", "jjd")
TWO_PAIRS = ("classic", *PROMOTED, "mirror", "whiz", "blind six")
PAIRS = (*TWO_PAIRS, "six-player", "eight-player")
TWO_SIDES = (*TWO_PAIRS, "two-player")
EVERY = (*PAIRS, *SOLO)

TWO_PAIRS_WITH_NIL = ("classic", "jokers", "deuces-high", "whiz", "suicide", "team", "pass one", "blind nil")
PAIRS_WITH_NIL = (*TWO_PAIRS_WITH_NIL, "six-player", "eight-player")
EVERY_WITH_NIL = (*PAIRS_WITH_NIL, *SOLO)

PASSING = tuple(name for name in TABLES if name.startswith("pass"))
