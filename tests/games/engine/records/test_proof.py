import json
import re
from collections import Counter
from copy import deepcopy
from pathlib import Path

import pytest
from django.core.management import call_command

from games.engine.game import Game
from games.engine.presets import PRESETS
from games.engine.records import shuffle
from games.engine.records.proof import deal_key, verify, write_proof
from games.engine.records.record import BadRecord, replay, write_record
from tests.games.engine.records import dealing_by_the_book as book

MANUAL = (Path(__file__).parents[4] / "docs/dealing.md").read_text()
SEED = bytes(range(32))
ENTROPY = ["0123456789abcdef", "fe" * 16]


def proven_record(preset="classic"):
    """Two hands, in which everyone does the first thing that is legal."""
    rules, hands = PRESETS[preset], []
    game = Game.new(rules)
    while len(hands) < 2 and not game.outcome:
        deal = shuffle.deal_for(rules, deal_key(SEED.hex(), ENTROPY), len(hands))
        game = game.deal(deal)
        hands.append((deal, []))
        while (seat := game.to_act) is not None:
            action = game.legal_actions(seat)[0]
            game = game.act(seat, action)
            hands[-1][1].append((seat, action))
    return write_record(rules, hands) | {"proof": write_proof(SEED.hex(), ENTROPY)}


def fault_in(record):
    with pytest.raises(BadRecord) as caught:
        verify(record)
    return caught.value


def test_the_manuals_steps_give_its_worked_example():
    pack = book.shuffled(SEED, 4, "standard", 0)
    hands = [sorted(cards.split()) for cards in re.findall(r"^\| \d \| `(.{38})` \|$", MANUAL, re.MULTILINE)]

    assert f"commitment | `{book.commitment(SEED)}`" in MANUAL
    assert f"`{ENTROPY[0]}` | `{book.key_of(SEED, ENTROPY[:1]).hex()}`" in MANUAL
    assert f"so seat {book.dealer(SEED, 4, 0)} deals" in MANUAL
    assert f"starts `{' '.join(pack[:5])}` and ends `{' '.join(pack[-3:])}`" in MANUAL
    assert hands == [sorted(pack[start : start + 13]) for start in range(0, 52, 13)]
    words = book.stream(SEED, "hand 0")
    for i, word in zip((51, 50, 49), words, strict=False):
        assert f"| {i} | `{word:08X}` | {word} | {word % (i + 1)} |" in MANUAL


@pytest.mark.parametrize("preset", PRESETS)
def test_the_manual_and_verify_agree_on_a_record_with_entropy(preset):
    record = proven_record(preset)
    assert verify(record) == len(record["hands"])
    assert record["proof"]["commitment"] == book.commitment(SEED)
    assert list(book.deals_in(record)) == list(book.deals_of(record))


def chi_square(shuffles=2600):
    """Of card by position. A fair shuffle averages 52 * 51 = 2652, with a standard deviation of about 74."""
    stocks = (shuffle.deal_for(PRESETS["two-player"], deal_key(SEED.hex(), [f"{n:016x}"]), 0) for n in range(shuffles))
    seen, expected = Counter(pair for deal in stocks for pair in enumerate(deal.stock)), shuffles / 52
    return sum(
        (seen[place, card] - expected) ** 2 / expected for place in range(52) for card in book.pack(2, "standard")
    )


FAIR = (2652 - 4 * 74, 2652 + 4 * 74)


def test_every_card_is_as_likely_in_every_position():
    assert FAIR[0] < chi_square() < FAIR[1]


@pytest.mark.parametrize("slip", [lambda bound: 52, lambda bound: bound - 1], ids=["any card", "never itself"])
def test_the_same_statistic_rejects_the_two_usual_slips_in_a_shuffle(slip, monkeypatch):
    below = shuffle._below
    monkeypatch.setattr(shuffle, "_below", lambda bound, words: below(slip(bound), words))
    assert chi_square() > FAIR[1]


def test_changing_any_one_card_of_a_deal_fails():
    record = proven_record()
    record["hands"] = [record["hands"][0] | {"actions": []}]
    for card in book.pack(4, "standard"):
        changed = deepcopy(record)
        hand = changed["hands"][0]
        hand["deal"] = [cards.replace(card, "KS" if card == "AS" else "AS") for cards in hand["deal"]]
        assert fault_in(changed).hand == 0


def test_two_cards_swapped_in_both_the_deal_and_the_play_are_legal_and_still_fail():
    record = proven_record()
    hand = record["hands"][1]
    holder = {card: seat for seat, cards in enumerate(hand["deal"]) for card in cards.split()}
    for one, other in zip(book.pack(4, "standard"), book.pack(4, "standard")[1:], strict=False):
        swapped = json.dumps(hand).replace(one, "??").replace(other, one).replace("??", other)
        record["hands"][1] = json.loads(swapped)
        try:
            replay(record)
        except BadRecord:
            continue
        if holder[one] != holder[other]:
            break
    else:
        pytest.fail("No swap was legal")

    fault = fault_in(record)
    assert (fault.hand, "other cards" in str(fault)) == (1, True)


def test_a_stock_in_another_order_fails():
    record = proven_record("two-player")
    first, second, *rest = record["hands"][0]["stock"].split()
    record["hands"] = [record["hands"][0] | {"stock": " ".join([second, first, *rest]), "actions": []}]
    assert "another stock" in str(fault_in(record))


def test_another_dealer_fails():
    record = proven_record()
    hand = record["hands"][0]
    record["hands"] = [hand | {"dealer": (hand["dealer"] + 1) % 4, "actions": []}]
    assert f"makes seat {hand['dealer']} the dealer" in str(fault_in(record))


def test_the_order_of_a_seats_cards_does_not_matter():
    record = proven_record()
    record["hands"][0]["deal"] = [" ".join(sorted(cards.split())) for cards in record["hands"][0]["deal"]]
    assert verify(record) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": "ab" * 32}, "not the one that was committed to"),
        (write_proof("ab" * 32, ENTROPY), "The proof (gives|makes)"),
        ({"entropy": ENTROPY[:1]}, "The proof (gives|makes)"),
        ({"entropy": ENTROPY[::-1]}, "The proof (gives|makes)"),
        ({"entropy": ["0123456789abcdee", ENTROPY[1]]}, "The proof (gives|makes)"),
        ({"entropy": ENTROPY[0]}, "must be a list"),
        ({"entropy": [ENTROPY[0] + "\n"]}, "must be a list"),
        ({"seed": 7}, "64 lower-case hex digits"),
        ({"commitment": None}, "64 lower-case hex digits"),
        ({"scheme": "spades-deal/2"}, '"scheme"'),
    ],
)
def test_a_changed_proof_fails(change, message):
    record = proven_record()
    record["proof"] |= change
    assert re.search(message, str(fault_in(record)))


def test_the_command_judges_each_record_and_exits_with_1_if_one_fails_or_has_no_proof(tmp_path, capsys):
    def run(*lines):
        (path := tmp_path / "games.jsonl").write_text("\n".join(lines))
        try:
            status = call_command("verify", str(path)) or 0
        except SystemExit as stop:
            status = stop.code
        return status, [json.loads(line)["ok"] for line in capsys.readouterr().out.splitlines()]

    record = proven_record()
    good = json.dumps(record)
    assert run(good, good) == (0, [True, True])
    assert run(good.replace(ENTROPY[1], "00" * 16), good) == (1, [False, True])
    assert run(good, json.dumps(record | {"proof": None})) == (1, [True, False])
    assert run("{", "[]", good) == (1, [False, False, True])
    assert run() == (1, [False])
