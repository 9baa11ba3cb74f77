import pytest

from games.engine import Rules, nearest_preset
from games.engine.errors import RefusedRules
from games.engine.presets import PRESETS, parse_rules

SOLO = {"team_size": 1, "nil": 50, "bag_limit": 5, "bag_penalty": 50, "target": 300}


def test_the_defaults_are_classic():
    assert parse_rules({}).options() == {
        "players": 4, "team_size": 2, "deck": "standard", "bidding": "free", "min_team_bid": 0, "nil": 100,
        "blind_nil": 100, "blind_six": False, "blind_behind": 0, "nil_pass": 0, "blind_nil_pass": 0,
        "failed_nil_tricks": "bags", "set_penalty": 10, "ten_for_200": False, "first_hand_bids_itself": False,
        "bag_limit": 10, "bag_penalty": 100, "spades_lead": "broken", "target": 500, "floor": None, "max_hands": None,
        "max_sets": None, "fixed_hands": None, "min_bid": 0, "blind_from": 6, "blind_to": 6, "misdeal": "never",
        "opening_lead": "dealers-left", "first_trick_trumps": True, "trim_suits": "CDH", "bag_value": 1,
        "bags_reset": False, "ten_points": 200, "ten_set_points": None, "boston": 0, "boston_wins": False,
        "sets_in_a_row": None, "first_hand_least": 0,
    }  # fmt: skip


def test_each_preset_differs_from_classic_as_the_manual_says():
    classic = PRESETS["classic"].options().items()
    assert {name: dict(rules.options().items() - classic) for name, rules in PRESETS.items()} == {
        "classic": {},
        "deuces-high": {"deck": "deuces-high"},
        "quick": {"target": 250, "max_hands": 4},
        "blind-nil-200": {"blind_nil": 200, "blind_behind": 100, "blind_nil_pass": 2, "floor": -200},
        "jokers": {"deck": "jokers"},
        "tournament": {"target": 300, "floor": -250, "max_hands": 7},
        "jjd": {
            "deck": "joker-joker-deuce", "trim_suits": "DHC", "bidding": "team", "nil": 0, "blind_nil": 0,
            "blind_six": True, "blind_to": 10, "blind_behind": 100, "min_team_bid": 4, "ten_for_200": True,
            "first_hand_bids_itself": True, "boston_wins": True,
        },
        "jjdd": {
            "deck": "joker-joker-deuce-deuce", "nil": 0, "blind_nil": 0, "blind_six": True, "blind_behind": 100,
            "min_team_bid": 4, "ten_for_200": True, "first_hand_bids_itself": True, "target": 350, "max_sets": 2,
        },
        "mirror": {"bidding": "mirror", "blind_nil": 0},
        "whiz": {"bidding": "whiz", "blind_nil": 0},
        "suicide": {"bidding": "suicide", "blind_nil": 0, "min_team_bid": 4},
        "solo": SOLO,
        "cutthroat": {"players": 3, "team_size": 1},
        "two-player": {"players": 2, "team_size": 1, "blind_nil": 0, "target": 300},
        "five-player": SOLO | {"players": 5, "target": 200},
        "six-player": {"players": 6},
        "seven-player": SOLO | {"players": 7, "target": 200},
        "eight-player": {"players": 8, "nil": 50, "target": 300},
    }  # fmt: skip


def test_overrides_go_on_top_of_a_preset():
    rules = parse_rules({"preset": "quick", "max_hands": None})
    assert (rules.target, rules.max_hands) == (250, None)


def test_partners_sit_evenly_round_the_table():
    assert parse_rules("six-player").partners_of(1) == (4,)
    assert parse_rules({"players": 6, "team_size": 3}).partners_of(1) == (3, 5)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"players": 5}, "players team_size"),
        ({"players": 3, "team_size": 3}, "players team_size"),
        ({"bidding": "mirror"}, "blind_nil bidding"),
        ({"preset": "suicide", "blind_six": True}, "blind_six bidding"),
        ({"preset": "two-player", "blind_nil": 100}, "blind_nil players"),
        ({"players": 6, "max_sets": 2}, "max_sets players"),
        ({"nil": 0}, "blind_nil nil"),
        ({"preset": "mirror", "nil": 0}, "mirror nil"),
        ({"preset": "whiz", "nil": 0}, "whiz nil"),
        ({"preset": "suicide", "nil": 0}, "suicide nil"),
        ({"preset": "suicide", "team_size": 1}, "suicide team_size"),
        ({"preset": "solo", "blind_six": True}, "blind_six team_size"),
        ({"preset": "solo", "nil_pass": 1}, "nil_pass team_size"),
        ({"players": 6, "team_size": 3, "blind_nil_pass": 2}, "blind_nil_pass team_size"),
        ({"preset": "mirror", "min_team_bid": 4}, "min_team_bid mirror"),
        ({"preset": "whiz", "min_team_bid": 4}, "min_team_bid whiz"),
        ({"preset": "five-player", "min_team_bid": 11}, "min_team_bid players"),
        ({"blind_six": True, "min_team_bid": 7}, "min_team_bid blind_six"),
    ],
)
def test_a_senseless_combination_is_refused_with_the_options_named(options, named):
    with pytest.raises(RefusedRules) as refusal:
        parse_rules(options)
    assert [name for name in named.split() if name not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("players", 1), ("players", 9), ("team_size", 0), ("team_size", 4), ("nil_pass", 5), ("nil", -1),
        ("nil", 100.5), ("nil", "100"), ("nil", True), ("target", None), ("blind_six", 1), ("deck", "tarot"),
        ("bidding", []), ("max_hands", 0), ("fixed_hands", 101),
    ],
)  # fmt: skip
def test_a_wrong_value_is_refused_with_its_option_named(name, value):
    with pytest.raises(RefusedRules, match=f"^{name} must be"):
        parse_rules({name: value})


def test_a_refusal_spells_values_as_json_does():
    with pytest.raises(RefusedRules, match="not null"):
        parse_rules({"target": None})


@pytest.mark.parametrize("rules", [{"blindnil": 200}, {"preset": "blindnil"}])
def test_an_unknown_option_or_preset_is_refused_by_name(rules):
    with pytest.raises(RefusedRules, match="blindnil"):
        parse_rules(rules)


def test_rules_are_not_named_after_a_way_of_bidding_that_they_do_not_have():
    assert nearest_preset(Rules(bidding="team", blind_nil=0)) == "classic"
