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
    bidding = one_of("free", "free", "free", "mirror", "whiz", *["suicide", "team", "team"] * pairs)
    nil = one_of(100, 50, 0) if bidding in ("free", "team") else one_of(100, 50)
    blind = bidding in ("free", "team") and players > 2
    blind_six = one_of(False, True, when=blind and pairs)
    blind_from = one_of(6, 7, when=blind_six)
    two_sides = players == 2 * team_size
    bids_itself, ten_for_200, fixed_hands = one_of(False, False, True), one_of(False, True), one_of(None, None, 1, 2)
    return Rules(
        players=players,
        team_size=team_size,
        deck=one_of(*DECKS),
        bidding=bidding,
        min_team_bid=one_of(0, 0, 1, 4, 6 if blind_six else 10, when=bidding in ("free", "suicide", "team")),
        nil=nil,
        blind_nil=one_of(0, 100, 200, when=blind and nil),
        blind_six=blind_six,
        blind_behind=one_of(0, 0, 100),
        nil_pass=one_of(0, 1, 2, 3, 4, when=pairs),
        blind_nil_pass=one_of(0, 1, 2, 3, 4, when=pairs),
        failed_nil_tricks=one_of("bags", "help", "ignored"),
        set_penalty=one_of(10, 0, 5),
        ten_for_200=ten_for_200,
        first_hand_bids_itself=bids_itself,
        bag_limit=one_of(10, 0, 1, 5),
        bag_penalty=one_of(100, 0, 50),
        spades_lead=one_of("broken", "any"),
        target=one_of(500, 50),
        floor=one_of(None, -200),
        max_hands=one_of(None, 1, 2),
        max_sets=one_of(None, 1, 2, when=two_sides),
        fixed_hands=fixed_hands,
        min_bid=one_of(0, 1, 2, when=bidding == "free"),
        blind_from=blind_from,
        blind_to=one_of(blind_from, 10, 13, when=blind_six),
        misdeal=one_of("never", "no-trumps", "no-trumps-or-no-faces", when=players > 2 and not fixed_hands),
        opening_lead=one_of("dealers-left", "high-bid", *["low-club", "all-low-clubs"] * (players > 2)),
        first_trick_trumps=one_of(True, False),
        trim_suits=one_of("CDH", "DHC", "HDC"),
        bag_value=one_of(1, 0, -1, -10),
        bags_reset=one_of(False, True),
        ten_points=one_of(200, 150, when=ten_for_200),
        ten_set_points=one_of(None, 200, 0, when=ten_for_200),
        boston=one_of(0, 200),
        boston_wins=one_of(False, True, when=not fixed_hands),
        sets_in_a_row=one_of(None, 1, 2, when=two_sides),
        first_hand_least=one_of(0, 4, 6, when=two_sides and bids_itself),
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
