"""The compiled game against the engine, over random rules and random play."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest
from numba import njit

from games.bots.levels import LEVELS
from games.bots.position import Position
from games.bots.search import options
from games.bots.search.encoding import Pack, knowledge_of, masks
from games.bots.search.kernel import game as kernel, shaping
from games.bots.search.kernel.layout import MOST_CLUES, SEATS, STATE
from games.bots.search.kernel.outcome import hand_score, win_chance
from games.bots.search.kernel.search import policy_view
from games.bots.search.simulation import Simulation, Thinking
from games.bots.search.usual import usual_hand
from games.bots.yardstick import random_bot
from games.engine.actions import NIL, Bid, Say
from games.engine.cards import SUITS
from games.engine.errors import RefusedRules
from games.engine.game import Game, Standing
from games.engine.hand import Phase
from games.engine.presets import PRESETS
from games.engine.records.shuffle import deal_for
from games.engine.rules import _CHOICES, Rules
from games.engine.scoring import Item
from games.engine.tricks import PlayRule
from games.engine.view import seat_view
from tests.games.bots.positions import position
from tests.games.bots.table import turns
from tests.games.engine.strategies import drawn_rules

RULES = [
    *PRESETS.values(),
    *drawn_rules(100),
    *(Rules(players=5, team_size=1, trim_suits=order) for order in _CHOICES["trim_suits"]),
]


@njit
def step(table, state, card):
    """The suits that were open, and whether only the lowest club was."""
    allowed = kernel.playable_suits(table, state), kernel.must_play_lowest_club(table, state)
    kernel.play(table, state, card)
    return allowed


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


def compare_bidding(view, action, after):
    knowledge, position = knowledge_of(view), Position(view)
    table, state = knowledge.table, knowledge.known
    legal = kernel.legal_bids(table, state, view.seat)
    if position.is_to_estimate:
        assert legal & 1 == (NIL in view.legal or not view.rules.nil)
    elif view.hand:
        assert legal == sum(1 << bid.tricks for bid in position.legal_bids)
    if isinstance(action, Bid):
        kernel.place_bid(table, state, view.seat, action.tricks, action.blind)
        expected = knowledge_of(replace(view, bids=after.hand.bids)).known
        for field in "bids", "owed", "nil_bidders", "blind":
            assert np.array_equal(state[field], expected[field]), field


def compare_result(table, state, end):
    rules = end.rules
    assert tuple(state["taken"][: rules.players]) == end.sheet[-1].tricks
    for side, score in enumerate(end.sheet[-1].sides):
        points = sum(line.points for line in score.lines if line.item is not Item.BAG_PENALTY)
        bags = sum(line.count for line in score.lines if line.item is Item.BAGS)
        assert hand_score(table, state, side) == (points, bags, score.was_set)
    scratch = np.zeros((3, SEATS), np.int64)
    chances = [win_chance(table, state, side, scratch) for side in range(rules.sides)]
    assert sum(chances) == pytest.approx(1)
    if end.outcome and end.outcome.winner is not None:
        assert chances[end.outcome.winner] == 1
    if not end.outcome:
        assert tuple(scratch[0, : rules.sides]) == end.standing.totals
        assert rules.fixed_hands or not rules.bag_limit or tuple(scratch[1, : rules.sides]) == end.standing.bags
    return chances


@pytest.mark.parametrize("seed", range(len(RULES)))
def test_the_kernel_plays_and_scores_hands_as_the_engine_does(seed):
    rules, rng = RULES[seed], Random(seed)
    start = Standing(
        tuple(rng.randrange(-190, rules.target) for _ in range(rules.sides)),
        tuple(rng.randrange(rules.bag_limit or 1) for _ in range(rules.sides)),
    )
    for game, view, action in turns(rules, [random_bot] * rules.sides, seed, hands=2, start=start):
        after = game.act(view.seat, action)
        if view.phase == "bidding":
            compare_bidding(view, action, after)
        if view.phase == "playing":
            if not view.plays:
                table, state, held = true_state(game, view)
                assert kernel.opening_leader(table, state) == view.seat
            assert state["to_act"] == view.seat
            played = next(pair for pair in held[view.seat] if pair[0] == action.card)
            held[view.seat].remove(played)
            suits = {SUITS.index(rules.ranking.suit(legal.card)) for legal in view.legal}
            allowed = sum(1 << suit for suit in suits), view.play_rule is PlayRule.LOWEST_CLUB
            assert step(table, state, played[1]) == allowed
        if after.hand.phase == "finished":
            compare_result(table, state, after)


@pytest.mark.parametrize(
    ("changes", "tricks", "ends"),
    [
        ({"boston": 200}, (7, 0, 6, 0), False),
        ({"boston": 50, "first_hand_bids_itself": True}, (0, 13, 0, 0), False),
        ({"boston_wins": True}, (0, 7, 0, 6), True),
        ({"boston_wins": True}, (1, 6, 0, 6), False),
        ({"ten_for_200": True, "ten_points": 150}, (5, 1, 6, 1), False),
        ({"ten_for_200": True, "ten_set_points": 0}, (5, 2, 4, 2), False),
        ({"first_hand_bids_itself": True, "first_hand_least": 4}, (1, 5, 2, 5), True),
        ({"first_hand_bids_itself": True, "first_hand_least": 4}, (2, 4, 2, 5), False),
        ({"sets_in_a_row": 2}, (5, 2, 4, 2), True),
        ({"sets_in_a_row": 3}, (5, 2, 4, 2), False),
    ],
)
def test_the_kernel_scores_results_that_random_play_seldom_reaches(changes, tricks, ends):
    rules, bids = Rules(blind_nil=0, **changes), (Bid(5), Bid(1), Bid(5), Bid(1))
    game = Game.new(rules)
    if rules.first_hand_bids_itself:
        bids = (None,) * 4
    else:
        game = game.scored(bids, (4, 3, 3, 3))
    game = game.deal(deal_for(rules, b"", 0))
    knowledge = knowledge_of(replace(seat_view(game, game.to_act), bids=bids))
    state = knowledge.known
    state["taken"][:4] = tricks
    state["owed"][:2] -= [tricks[0] + tricks[2], tricks[1] + tricks[3]]
    assert (max(compare_result(knowledge.table, state, game.scored(bids, tricks))) == 1) == ends


def team_view(*actions):
    rules = Rules(bidding="team", blind_nil=0)
    game = Game.new(rules).deal(replace(deal_for(rules, b"", 0), dealer=3))
    for action in actions:
        game = game.act(game.to_act, action)
    return seat_view(game, game.to_act)


def test_a_contract_is_shared_between_the_partners_by_what_they_said():
    known = knowledge_of(team_view(Say(1), Say(5, 1), Bid(6), NIL, Say(4), Bid(5))).known
    assert (list(known["bids"][:4]), list(known["owed"][:2])) == ([1, 0, 5, 5], [6, 5])


def test_deals_are_weighed_by_what_was_said_and_not_by_who_closed():
    def trumps(*said):
        view = team_view(Say(3), Say(3), Bid(6), *said, Bid(6))
        worlds, _likelihoods = Simulation(view, Random(0)).sample(400, Thinking(0))
        return [np.mean([int(cards).bit_count() for cards in worlds["held"][:, seat, 3]]) for seat in (1, 3)]

    closer, partner = trumps(Say(1), Say(5))
    assert closer + 1 < partner
    closer, partner = trumps(Say(5), Say(1))
    assert closer > partner + 1


def test_nobody_is_dealt_a_club_below_the_lowest_that_they_had_to_play():
    rules = Rules(opening_lead="all-low-clubs")
    view = next(view for _, view, _ in turns(rules, [random_bot] * 2, 1, hands=1) if len(view.plays) == 4)
    worlds, _likelihoods = Simulation(view, Random(0)).sample(100, Thinking(0))
    for seat, card in view.plays:
        below = (1 << 2 * rules.ranking.rank(card)) - 1
        assert not (worlds["held"][:, seat, 0] & below).any()


@pytest.mark.parametrize("preset", PRESETS)
def test_every_sampled_deal_fits_what_the_seat_has_seen(preset):
    rules = replace(PRESETS[preset], blind_behind=0)
    played = [(game, view) for game, view, _ in turns(rules, [random_bot] * rules.sides, 3, hands=1) if view.plays]
    for game, view in played[::7]:
        simulation = Simulation(seat_view(game, view.seat), Random(0))
        worlds, _weights = simulation.sample(20, Thinking(0))
        choices = np.array([simulation.knowledge.own[action.card] for action in view.legal])
        table, nets = simulation.knowledge.table, simulation.nets
        ratings = {tuple(policy_view(table, world, view.seat, choices, *nets)[0]) for world in worlds}
        assert len(ratings) == 1, "The policy must not see where the unseen cards are"
        for world in worlds:
            sizes = [sum(int(cards).bit_count() for cards in hand) for hand in world["held"]]
            assert tuple(sizes[: rules.players]) == view.cards_held
            assert tuple(world["taken"][: rules.players]) == view.tricks
            assert list(world["held"][view.seat]) == list(worlds[0]["held"][view.seat])
            assert list(world["held"].sum(axis=0)) == list(world["unplayed"])
            for seat in range(rules.players):
                assert not any(world["held"][seat][suit] for suit in range(4) if world["void"][seat] >> suit & 1)


@pytest.mark.parametrize("players", [4, 6])
def test_the_kernel_passes_in_the_engines_order_and_from_hands_of_the_right_size(players):
    rules, passes = Rules(players=players, nil_pass=1, blind_nil_pass=3, blind_nil=200), 0

    def player(view, rng):
        return NIL if NIL in view.legal and rng.random() < 0.4 else random_bot(view, rng)

    for seed in range(6):
        for game, view, action in turns(rules, [player] * rules.sides, seed, hands=1):
            if view.phase == "passing":
                simulation, after = Simulation(view, Random(0)), game.act(view.seat, action)
                world = simulation.sample(1, Thinking(0))[0][0]
                shaping.pass_card(simulation.knowledge.table, world, simulation.knowledge.own[action.card])
                assert (world["to_act"], bool(world["shaping"])) == (after.to_act, after.hand.phase == "passing")
                sizes = {sum(int(cards).bit_count() for cards in hand) for hand in world["held"][:players]}
                assert world["shaping"] or sizes == {rules.tricks_in_hand}
                passes += 1
    assert passes > 20


def test_a_view_in_which_the_wrong_seat_passes_is_refused_before_it_reaches_the_kernel():
    view = position("AS KS 2S AH 9H 8H KD 9D 3D QC JC 9C 8C", "4 4 nil 4", phase=Phase.PASSING, nil_pass=1)
    with pytest.raises(ValueError, match="turn to pass"):
        knowledge_of(view)


def test_a_lead_is_less_safe_under_rules_whose_hands_swing_more():
    (classic_gain, classic_spread, _), (gain, spread, _) = map(usual_hand, (Rules(), PRESETS["suicide"]))
    assert 45 < classic_spread < 65 < spread
    assert gain < classic_gain


def test_there_is_room_for_a_clue_from_every_trick_at_any_table():
    tricks = []
    for players, deck in product(range(2, SEATS + 1), _CHOICES["deck"]):
        with suppress(RefusedRules):
            tricks.append(Rules(players=players, team_size=1, deck=deck, blind_nil=0).tricks_in_hand)
    assert max(tricks) == MOST_CLUES
