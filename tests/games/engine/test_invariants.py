"""What holds at every step of every game, whatever the options."""

import json
from collections import Counter
from contextlib import suppress
from itertools import chain

from hypothesis import given, strategies as st

from games.engine.actions import BLIND_CONTRACTS, BLIND_NIL, DROP, KEEP, LOOK, MISDEAL, NIL, Bid, Pass, Play, Say
from games.engine.cards import JOKERS, STANDARD_CARDS
from games.engine.errors import IllegalAction
from games.engine.presets import PRESETS
from games.engine.records.record import replay
from games.engine.records.snapshot import dump_game, load_game
from games.engine.view import seat_view
from tests.games.engine.positions import after_hand, dealt, new_game
from tests.games.engine.random_play import random_game, random_record, walk
from tests.games.engine.strategies import examples, games, seeds, valid_rules
from tests.games.engine.unseen import in_transit, rearrange_unseen

EVERY_ACTION = (
    *(LOOK, KEEP, DROP, MISDEAL, NIL, BLIND_NIL, *BLIND_CONTRACTS, Bid(5, blind=True)),
    *(Say(sure, possibles) for sure in range(-1, 20) for possibles in range(-1, 5)),
    *map(Bid, range(-1, 20)),
    *(verb(card) for verb in (Pass, Play) for card in STANDARD_CARDS + JOKERS),
)


def cards_on_the_table(hand):
    loose = (card for _, card in hand.discards + hand.plays + in_transit(hand))
    return Counter(chain(hand.stock, loose, *hand.held))


def through_json(data):
    return json.loads(json.dumps(data))


@examples(100)
@given(valid_rules(), seeds)
def test_no_game_jams(rules, seed):
    game = random_game(rules, seed)
    assert game.outcome or len(game.sheet) == 2
    assert {sum(score.tricks) for score in game.sheet} == {rules.tricks_in_hand}


def test_even_random_play_comes_to_an_end():
    assert random_game(PRESETS["classic"], seed=0, hands=101).outcome


@examples(80)
@given(valid_rules(), seeds)
def test_no_card_is_lost_or_made(rules, seed):
    pack = Counter(rules.pack)
    for step in walk(rules, seed, hands=1):
        assert cards_on_the_table(step.game.hand) == pack


@examples(150)
@given(games())
def test_the_legal_actions_are_exactly_those_that_are_accepted(game):
    for seat in range(game.rules.players):
        accepted = []
        for action in EVERY_ACTION:
            with suppress(IllegalAction):
                game.act(seat, action)
                accepted.append(action)
        assert Counter(game.legal_actions(seat)) == Counter(accepted)


@examples(60)
@given(valid_rules(), seeds)
def test_a_view_does_not_depend_on_unseen_cards(rules, seed):
    for number, (game, *_) in enumerate(walk(rules, seed, hands=1)):
        # Most secrets change hands before the play, so that part is checked at every step.
        if game.hand.plays and number % 20:
            continue
        for seat in (*range(rules.players), None):
            rearranged = rearrange_unseen(game, seat, seed)
            assert cards_on_the_table(rearranged.hand) == cards_on_the_table(game.hand)
            assert seat_view(rearranged, seat) == seat_view(game, seat)


@examples(60)
@given(valid_rules(), seeds, st.integers(1, 240))
def test_a_written_record_replays_to_the_same_game(rules, seed, steps):
    assert replay(through_json(random_record(rules, seed, steps))) == random_game(rules, seed, steps)


@examples(30)
@given(valid_rules(), seeds)
def test_a_snapshot_loads_as_the_same_game(rules, seed):
    for step in walk(rules, seed):
        assert load_game(rules, through_json(dump_game(step.game))) == step.game


def test_a_snapshot_keeps_the_starting_score_with_or_without_a_hand():
    fresh = new_game(totals=(337, -20), bags=(7, 0))
    for game in fresh, dealt(game=after_hand(fresh, "3 nil 2 4", "4 0 4 5")):
        assert load_game(game.rules, through_json(dump_game(game))) == game
