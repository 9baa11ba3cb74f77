"""The compiled game against the engine, over random rules and random play."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from numba import njit

from games.bots.levels import LEVELS
from games.bots.search import options
from games.bots.search.encoding import Pack, knowledge_of, masks
from games.bots.search.kernel import game as kernel
from games.bots.search.kernel.layout import SEATS, STATE
from games.bots.search.kernel.outcome import hand_score, win_chance
from games.bots.search.simulation import Simulation, Thinking
from games.bots.yardstick import random_bot
from games.engine.actions import Bid
from games.engine.cards import SUITS
from games.engine.game import Standing
from games.engine.presets import PRESETS
from games.engine.rules import _CHOICES, Rules
from games.engine.scoring import Item
from games.engine.view import seat_view
from tests.games.bots.table import turns
from tests.games.engine.strategies import drawn_rules

RULES = [*PRESETS.values(), *drawn_rules(100)]


@njit
def step(table, state, card):
    suits = kernel.playable_suits(table, state)
    kernel.play(table, state, card)
    return suits


def true_state(game, view):
    """The kernel's state before the first lead, with every hand filled in, and each seat's cards by name."""
    knowledge, pack = knowledge_of(view), Pack(game.rules)
    state = np.array([knowledge.known], STATE)[0]
    held = [[(card, pack.take(card)) for card in cards] for cards in game.hand.held]
    state["held"][: len(held)] = [masks(number for _card, number in cards) for cards in held]
    return knowledge.table, state, held


def test_the_comparison_changes_every_option_and_the_kernel_declares_each():
    changed = {option for rules in RULES for option in rules.options().items() - Rules().options().items()}
    assert {name for name, _value in changed} == set(Rules().options()), "Draw the new option in `valid_rules`"
    assert {(name, value) for name, values in _CHOICES.items() for value in values[1:]} <= changed
    assert [name for rules in RULES for name in options.unsupported(rules)] == []


def test_medium_plays_for_expert_under_an_option_that_the_kernel_does_not_declare(monkeypatch):
    monkeypatch.setattr(options, "AT_ANY_VALUE", options.AT_ANY_VALUE - {"bag_penalty"})
    rules = Rules(bag_penalty=77)
    for _game, view, _action in turns(rules, [random_bot] * 2, seed=1, hands=1):
        assert LEVELS["expert"](view, Random(0)) == LEVELS["medium"](view, Random(0))
    with pytest.raises(ValueError, match="does not play bag_penalty"):
        knowledge_of(view)


@pytest.mark.parametrize("seed", range(len(RULES)))
def test_the_kernel_plays_and_scores_a_hand_as_the_engine_does(seed):
    rules, rng = RULES[seed], Random(seed)
    start = Standing(
        tuple(rng.randrange(-190, rules.target) for _ in range(rules.sides)),
        tuple(rng.randrange(rules.bag_limit or 1) for _ in range(rules.sides)),
    )
    state = None
    for game, view, action in turns(rules, [random_bot] * rules.sides, seed, hands=1, start=start):
        if view.phase == "bidding" and view.hand:
            knowledge = knowledge_of(view)
            legal = kernel.legal_bids(knowledge.table, knowledge.known, view.seat)
            assert legal == sum(1 << bid.tricks for bid in view.legal if isinstance(bid, Bid))
        if view.phase == "playing":
            if state is None:
                table, state, held = true_state(game, view)
            assert state["to_act"] == view.seat
            played = next(pair for pair in held[view.seat] if pair[0] == action.card)
            held[view.seat].remove(played)
            suits = {SUITS.index(rules.ranking.suit(legal.card)) for legal in view.legal}
            assert step(table, state, played[1]) == sum(1 << suit for suit in suits)
    end = game.act(view.seat, action)

    assert tuple(state["taken"][: rules.players]) == end.hand.tricks
    for side, score in enumerate(end.sheet[0].sides):
        points = sum(line.points for line in score.lines if line.item is not Item.BAG_PENALTY)
        bags = sum(line.count for line in score.lines if line.item is Item.BAGS)
        assert hand_score(table, state, side) == (points, bags, score.was_set)
    chances = [win_chance(table, state, side, np.zeros((3, SEATS), np.int64)) for side in range(rules.sides)]
    assert sum(chances) == pytest.approx(1)
    if end.outcome and end.outcome.winner is not None:
        assert chances[end.outcome.winner] == 1


@pytest.mark.parametrize("preset", PRESETS)
def test_every_sampled_deal_fits_what_the_seat_has_seen(preset):
    rules = replace(PRESETS[preset], blind_behind=0)
    played = [(game, view) for game, view, _ in turns(rules, [random_bot] * rules.sides, 3, hands=1) if view.plays]
    for game, view in played[::7]:
        simulation = Simulation(seat_view(game, view.seat), Random(0))
        worlds, likelihoods = simulation.sample(20, Thinking(0))
        assert (likelihoods > 0).all()
        for world in worlds:
            sizes = [sum(int(cards).bit_count() for cards in hand) for hand in world["held"]]
            assert tuple(sizes[: rules.players]) == view.cards_held
            assert tuple(world["taken"][: rules.players]) == view.tricks
            assert list(world["held"][view.seat]) == list(worlds[0]["held"][view.seat])
            assert list(world["held"].sum(axis=0)) == list(world["unplayed"])
            for seat in range(rules.players):
                assert not any(world["held"][seat][suit] for suit in range(4) if world["void"][seat] >> suit & 1)
