from dataclasses import replace
from random import Random

import pytest

from games.bots.levels import LEVELS, choose_action
from games.bots.medium import medium_bot
from games.bots.search import loading
from games.bots.search.assessing import judge_action
from games.bots.search.player import SearchBot
from games.bots.search.simulation import Simulation, Thinking
from games.bots.search.weighing import Candidate, Doubt, best_of
from games.engine.actions import BLIND_NIL, LOOK, NIL, Bid
from games.engine.game import Game, Standing
from games.engine.hand import Phase
from games.engine.presets import PRESETS
from games.engine.records.shuffle import deal_for
from games.engine.rules import Rules
from games.engine.view import seat_view
from tests.games.bots.positions import position
from tests.games.bots.table import duplicate, turns


def views_with_a_choice():
    return [view for _, view, _ in turns(Rules(), [medium_bot] * 2, 1, hands=1) if view.hand and len(view.legal) > 1]


def test_medium_moves_until_the_kernel_is_ready(monkeypatch):
    monkeypatch.setattr(loading, "is_ready", lambda: False)
    for view in views_with_a_choice():
        assert choose_action("expert", view, Random(0)) == medium_bot(view, Random(0))


def test_medium_moves_if_a_search_fails(monkeypatch, caplog):
    monkeypatch.setattr(SearchBot, "search", lambda *arguments: 1 / 0)
    view = views_with_a_choice()[0]
    assert choose_action("expert", view, Random(0)) == medium_bot(view, Random(0))
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_expert_outscores_medium_on_duplicate_deals():
    games = list(duplicate(Rules(bag_penalty=10, bag_limit=1), LEVELS["expert"], medium_bot, deals=40, hands=1))
    assert sum(game.standing.totals[side] - game.standing.totals[1 - side] for side, game in games) > 0


def face_down(rules, totals):
    game = Game.new(rules, Standing(totals, (0, 0))).deal(replace(deal_for(rules, b"", 0), dealer=3))
    return seat_view(game, 0)


def test_expert_bids_blind_where_the_rules_and_the_score_make_it_pay():
    expert = replace(LEVELS["expert"], cards=50_000)
    rich = replace(PRESETS["blind-nil-200"], floor=None, blind_behind=0)
    assert expert(face_down(rich, (250, 470)), Random(0)) == BLIND_NIL
    assert expert(face_down(replace(rich, blind_nil_pass=4), (0, 0)), Random(0)) == BLIND_NIL
    assert expert(face_down(rich, (470, 250)), Random(0)) == LOOK
    assert expert(face_down(replace(rich, blind_nil_pass=0), (300, 300)), Random(0)) == LOOK
    assert expert(face_down(Rules(), (250, 470)), Random(0)) == LOOK


def test_a_nil_with_the_ace_of_spades_is_judged_a_mistake_and_experts_own_choices_are_not():
    views = views_with_a_choice()
    with_the_ace = next(view for view in views if view.phase == "bidding" and "AS" in view.hand)
    blunder = judge_action(with_the_ace, NIL, Random(0))
    assert blunder.is_mistake
    assert blunder.gain > 0.1

    expert = replace(LEVELS["expert"], cards=50_000)
    assert not any(judge_action(view, expert(view, Random(1)), Random(2)).is_mistake for view in views)


@pytest.mark.parametrize(
    ("hand", "bids", "trick", "card"),
    [
        ("3S 2S AH KH 3C 2C 4C 5C 6C 2D 3D 4D 5D", "2 4 3 3", "", "AH"),
        ("3S 2S AH KH 3C 2C 4C 5C 6C 2D 3D 4D 5D", "2 4 3 3", "5H", "AH"),
        ("3S 2S AH KH 3C 2C 4C 5C 6C 2D 3D 4D 5D", "2 4 3 3", "5H 6H 7H", "KH"),
        ("3S 2S JH TH 3C 2C 4C 5C 6C 2D 3D 4D 5D", "2 4 nil 3", "5H", "JH"),
        ("3S 2S JH TH 3C 2C 4C 5C 6C 2D 3D 4D 5D", "2 4 3 3", "AH", "TH"),
    ],
)
def test_of_equal_cards_it_shows_a_partner_the_highest_and_otherwise_plays_the_lowest(hand, bids, trick, card):
    view = position(hand, bids, trick=trick)
    hearts = tuple(action for action in view.legal if action.card[1] == "H")
    assert choose_action("expert", replace(view, legal=hearts), Random(0)).card == card


def test_playouts_overrule_a_policy_that_is_far_out_and_stop_once_the_choice_is_clear(monkeypatch):
    view = replace(position("7H 5H 4H 3H 2H 8C 4C 3C 2C 6D 4D 3D 2D", "- 3 5 3", phase=Phase.BIDDING), dealer=0)
    simulation, rounds = Simulation(view, Random(0)), []
    monkeypatch.setattr(simulation, "run", lambda *both: rounds.append(both) or Simulation.run(simulation, *both))
    candidates = [Candidate(Bid(3), rating=10), Candidate(NIL)]
    assert best_of(simulation, candidates, Doubt(3), Thinking(20_000)) == NIL
    assert len(rounds) == 1


def test_a_bot_may_have_no_trust_in_its_policy():
    view = views_with_a_choice()[0]
    assert SearchBot(cards=1_000, trust=0).search(view, Random(0)) in view.legal
