import doctest
import importlib
import pkgutil

import pytest

import games.engine
from games.engine.actions import parse_action
from games.engine.cards import JOKERS, STANDARD_CARDS
from games.engine.errors import Malformed


def test_every_action_is_written_as_it_is_read():
    texts = ["look", "keep", "drop", *(f"bid {call}" for call in ("nil", "blind-nil", "blind-6", *range(19)))]
    texts += [f"{verb} {card}" for verb in ("pass", "play") for card in STANDARD_CARDS + JOKERS]
    assert [str(parse_action(text)) for text in texts] == texts


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("play qs", "play QS"),
        ("PLAY 10h", "play TH"),
        ("  pass   a♦ ", "pass AD"),
        ("play K♥\ufe0f", "play KH"),
        ("play 2♧", "play 2C"),
        ("play bj", "play BJ"),
        ("Bid Blind-Nil", "bid blind-nil"),
    ],
)
def test_input_is_read_as_people_type_it(typed, meant):
    assert str(parse_action(typed)) == meant


@pytest.mark.parametrize(
    "text", ["", "fold", "play", "play 1S", "play QS KS", "bid -1", "bid 3.0", "bid ²", "bid blind-5"]
)
def test_anything_else_is_malformed(text):
    with pytest.raises(Malformed):
        parse_action(text)


def test_a_message_does_not_repeat_a_long_input_in_full():
    with pytest.raises(Malformed) as error:
        parse_action("x" * 10_000)
    assert len(str(error.value)) < 200


def test_the_examples_in_the_engines_docstrings_are_true():
    names = [module.name for module in pkgutil.walk_packages(games.engine.__path__, "games.engine.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
