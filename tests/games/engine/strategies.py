"""Hypothesis strategies for rules and games."""

from random import Random

from hypothesis import HealthCheck, given, settings, strategies as st

from games.engine.deck import DECKS
from games.engine.rules import Rules
from tests.games.engine.random_play import random_game

_SEATINGS = [(4, 2), (2, 1), (6, 2), (8, 2), (6, 3), (4, 1), (3, 1), (5, 1), (6, 1), (7, 1), (8, 1)]

seeds = st.integers(0, 2**32)


def examples(count):
    """Settings for a property that tries the same examples on every run, however busy the machine."""
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
    )


@st.composite
def valid_rules(draw):
    """Any combination of options that the rules allow."""

    def one_of(*values, when=True):
        return draw(st.sampled_from(values)) if when else values[0]

    players, team_size = one_of(*_SEATINGS[:4] * 2, *_SEATINGS)
    pairs = team_size == 2
    bidding = one_of("free", "free", "free", "mirror", "whiz", *["suicide"] * pairs)
    nil = one_of(100, 50, 0) if bidding == "free" else one_of(100, 50)
    blind = bidding == "free" and players > 2
    blind_six = one_of(False, True, when=blind and pairs)
    return Rules(
        players=players,
        team_size=team_size,
        deck=one_of(*DECKS),
        bidding=bidding,
        min_team_bid=one_of(0, 0, 1, 4, 6 if blind_six else 10, when=bidding in ("free", "suicide")),
        nil=nil,
        blind_nil=one_of(0, 100, 200, when=blind and nil),
        blind_six=blind_six,
        blind_behind=one_of(0, 0, 100),
        nil_pass=one_of(0, 1, 2, 3, 4, when=pairs),
        blind_nil_pass=one_of(0, 1, 2, 3, 4, when=pairs),
        failed_nil_tricks=one_of("bags", "help", "ignored"),
        set_penalty=one_of(10, 0, 5),
        ten_for_200=one_of(False, True),
        first_hand_bids_itself=one_of(False, False, True),
        bag_limit=one_of(10, 0, 1, 5),
        bag_penalty=one_of(100, 0, 50),
        spades_lead=one_of("broken", "any"),
        target=one_of(500, 50),
        floor=one_of(None, -200),
        max_hands=one_of(None, 1, 2),
        max_sets=one_of(None, 1, 2, when=players == 2 * team_size),
        fixed_hands=one_of(None, None, 1, 2),
    )


def drawn_rules(count):
    """Different examples of `valid_rules`, the same on every run, for tests that take each as a case of its own."""
    drawn = {}

    @examples(4 * count)
    @given(valid_rules())
    def draw(rules):
        drawn[rules] = None

    draw()
    return Random(0).sample(list(drawn), count)


def games(rules=None):
    """A game stopped anywhere in its first two hands; as often as not, before the play has gone far."""
    return st.builds(random_game, rules or valid_rules(), seeds, steps=st.integers(1, 24) | st.integers(1, 240))
