from pathlib import Path

import pytest

from games.engine.presets import PRESETS
from games.engine.records.files import FoundRecord, read_records
from games.engine.records.record import FORMAT
from games.engine.records.referee import verdict
from tests.games.engine.random_play import random_record

FILES = [Path(__file__).with_name(name) for name in ("records.jsonl", "house-rules.jsonl")]
CASES = list(read_records(b"".join(file.read_bytes() for file in FILES)))
A_SUIT_EACH = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CDHS"]


def hand(*actions, **changes):
    return {"dealer": 3, "deal": A_SUIT_EACH, "actions": list(actions), **changes}


def judged(*hands, **changes):
    return verdict(FoundRecord(1, {"format": FORMAT, "hands": list(hands), **changes}))


def place(result):
    assert not result["ok"]
    return result["hand"], result["action"]


def comparable(result):
    return {key: sorted(value) if key == "legal" else value for key, value in result.items() if key != "error"}


@pytest.mark.parametrize("entry", CASES, ids=lambda entry: f"line {entry.line}")
def test_each_recorded_case_gets_its_expected_verdict(entry):
    assert comparable(verdict(entry)) == comparable(entry.record()["expected"])


def test_a_look_may_be_left_out_before_an_ordinary_bid():
    result = judged(hand("0 bid 3"))
    assert (result["to_act"], result["legal"]) == (1, ["look", "bid blind-nil"])


def test_a_record_with_no_hands_stands_at_its_start():
    result = judged(start={"totals": [337, 0], "bags": [7, 0]})
    assert (result["totals"], result["bags"], result["to_act"]) == ([337, 0], [7, 0], None)


def test_unknown_keys_are_ignored_except_in_the_rules():
    assert judged(hand(note="fun"), players=["Ann"], result={"winner": 1, "reason": "resigned"}) == judged(hand())
    assert place(judged(hand(), rules={"note": "fun"})) == (None, None)


@pytest.mark.parametrize("action", ["1 bid 14", "2 bid 3", "4 look", "bid 3", "1 fold", 7, None])
def test_a_wrong_action_is_placed_by_hand_and_action(action):
    assert place(judged(hand("0 bid 3", action))) == (0, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"dealer": 4}, "seat from 0 to 3"),
        ({"dealer": True}, '"dealer"'),
        ({"deal": A_SUIT_EACH[:3]}, "each of the 4 seats"),
        ({"deal": ["2C", *A_SUIT_EACH[1:]]}, "Seat 0 must be dealt 13 cards, not 1"),
        ({"deal": [A_SUIT_EACH[0].replace("2C", "BJ"), *A_SUIT_EACH[1:]]}, "extra: BJ; missing: 2C"),
        ({"actions": "0 look"}, '"actions" must be a list'),
    ],
)
def test_a_wrong_deal_is_placed_by_hand_alone(changes, message):
    result = judged(hand() | changes)
    assert place(result) == (0, None)
    assert message in result["error"]


def test_the_deal_must_move_clockwise():
    record = random_record(PRESETS["classic"], seed=1)
    record["hands"][1]["dealer"] = record["hands"][0]["dealer"]
    assert place(verdict(FoundRecord(1, record))) == (1, None)


def test_no_hand_follows_an_unfinished_one():
    assert place(judged(hand("0 bid 3"), hand(dealer=0))) == (1, None)


def test_no_hand_follows_the_end_of_the_game():
    record = random_record(PRESETS["classic"], seed=1)
    record["rules"]["fixed_hands"] = 1
    assert place(verdict(FoundRecord(1, record))) == (1, None)


def test_a_two_player_hand_needs_a_stock():
    assert '"stock"' in judged(hand(dealer=1), rules={"preset": "two-player"})["error"]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("format", "spades-record/2"),
        ("rules", 4),
        ("hands", {}),
        ("start", {"totals": [1]}),
        ("start", {"bags": [-1, 0]}),
    ],
)
def test_a_fault_outside_the_hands_names_its_key(key, value):
    result = judged(**{key: value})
    assert place(result) == (None, None)
    assert key in result["error"]
