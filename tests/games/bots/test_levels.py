from dataclasses import replace
from random import Random

import pytest

from games.bots.levels import LEVELS, choose_action
from games.bots.yardstick import random_bot
from games.engine.game import Standing
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from games.engine.view import seat_view
from tests.games.bots.table import duplicate, turns
from tests.games.engine.strategies import drawn_rules
from tests.games.engine.unseen import rearrange_unseen

every_level = pytest.mark.parametrize("level", LEVELS)


def test_the_levels_run_from_weakest_to_strongest():
    assert list(LEVELS) == ["easy", "medium", "hard", "expert"]


@every_level
@pytest.mark.parametrize("preset", PRESETS)
def test_a_bot_plays_every_preset_legally(level, preset):
    for _, view, action in turns(PRESETS[preset], [LEVELS[level]] * 8, seed=preset, hands=2):
        assert action in view.legal


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(drawn_rules(40))))
def test_the_bots_play_any_house_rules_legally_at_any_score_among_any_players(seed, rules):
    rng = Random(seed)
    start = Standing(tuple(rng.randrange(-150, 500) for _ in range(rules.sides)), (0,) * rules.sides)

    def anyone(view, rng):
        for level in LEVELS:
            assert choose_action(level, view, rng) in view.legal
        return rng.choice([random_bot, *LEVELS.values()])(view, rng)

    assert list(turns(rules, [anyone] * rules.sides, seed, hands=1, start=start))


@every_level
@pytest.mark.parametrize("preset", ["classic", "suicide", "two-player", "six-player", "jjd"])
def test_a_choice_does_not_depend_on_cards_that_the_seat_cannot_see(level, preset):
    rules, rearranged = replace(PRESETS[preset], first_hand_bids_itself=False), 0
    for turn, (game, view, _) in enumerate(turns(rules, [LEVELS[level]] * 3, seed=3, hands=1)):
        other = rearrange_unseen(game, view.seat, turn)
        rearranged += other != game
        assert choose_action(level, seat_view(other, view.seat), Random(turn)) == choose_action(
            level, view, Random(turn)
        )
    assert rearranged > 40


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(drawn_rules(40))))
def test_nor_does_it_under_any_house_rules(seed, rules):
    for turn, (game, view, _) in enumerate(turns(rules, [random_bot] * rules.sides, seed, hands=1)):
        if turn % (5 if view.phase != "playing" else 29) == 0:
            other = seat_view(rearrange_unseen(game, view.seat, turn), view.seat)
            for level in LEVELS:
                assert choose_action(level, other, Random(turn)) == choose_action(level, view, Random(turn))


@pytest.mark.parametrize(
    ("stronger", "weaker", "deals", "wins"),
    [(LEVELS["medium"], LEVELS["easy"], 15, 21), (LEVELS["easy"], random_bot, 5, 10)],
    ids=["medium-easy", "easy-random"],
)
def test_each_level_beats_the_one_below_on_duplicate_deals(stronger, weaker, deals, wins):
    games = duplicate(Rules(floor=-500), stronger, weaker, deals)
    assert sum(game.outcome.winner == side for side, game in games) >= wins


@pytest.mark.parametrize("preset", PRESETS)
def test_medium_clearly_beats_random_play_in_every_preset(preset):
    rules = PRESETS[preset]
    games = list(duplicate(rules, LEVELS["medium"], random_bot, deals=max(1, 6 // rules.sides), hands=3))
    totals = [(game.standing.totals[side], game.standing.totals) for side, game in games]
    leads = [own - (sum(every) - own) / (rules.sides - 1) for own, every in totals]
    assert min(leads) > 0
    assert sum(leads) / len(leads) > 150
