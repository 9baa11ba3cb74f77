from dataclasses import replace
from random import Random

from games.bots.levels import LEVELS, choose_action
from games.bots.medium import medium_bot
from games.bots.search import loading
from games.bots.search.assessing import judge_action
from games.bots.search.player import SearchBot
from games.engine.actions import BLIND_NIL, LOOK, NIL
from games.engine.game import Game, Standing
from games.engine.presets import PRESETS
from games.engine.records.shuffle import deal_for
from games.engine.rules import Rules
from games.engine.view import seat_view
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
    games = list(duplicate(Rules(bag_penalty=10, bag_limit=1), LEVELS["expert"], medium_bot, deals=120, hands=1))
    assert sum(game.standing.totals[side] - game.standing.totals[1 - side] for side, game in games) > 0


def face_down(rules, totals):
    game = Game.new(rules, Standing(totals, (0, 0))).deal(replace(deal_for(rules, b"", 0), dealer=3))
    return seat_view(game, 0)


def test_expert_bids_blind_only_when_far_behind_and_where_that_pays_more():
    expert, rich = (
        replace(LEVELS["expert"], cards=50_000),
        replace(PRESETS["blind-nil-200"], floor=None, blind_behind=0),
    )
    assert expert(face_down(rich, (250, 470)), Random(0)) == BLIND_NIL
    assert expert(face_down(rich, (300, 300)), Random(0)) == LOOK
    assert expert(face_down(Rules(), (250, 470)), Random(0)) == LOOK


def test_a_nil_with_the_ace_of_spades_is_judged_a_mistake_and_experts_own_choices_are_not():
    views = views_with_a_choice()
    with_the_ace = next(view for view in views if view.phase == "bidding" and "AS" in view.hand)
    blunder = judge_action(with_the_ace, NIL, Random(0))
    assert blunder.is_mistake
    assert blunder.gain > 0.1

    expert = replace(LEVELS["expert"], cards=50_000)
    assert not any(judge_action(view, expert(view, Random(1)), Random(2)).is_mistake for view in views)
