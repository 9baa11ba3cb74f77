from itertools import pairwise

import pytest

from games.bots.levels import LEVELS
from games.engine.actions import parse_bid
from games.engine.game import Game
from games.engine.rules import Rules
from games.stats.chart import chart_of
from games.tables.seats.departures import Departure
from leagues.ratings import scale
from leagues.ratings.outcomes import outcome_of
from leagues.ratings.scale import Skill
from leagues.ratings.tally import Tally, tally
from tests.leagues.ratings.simulation import COIN, simulate


def test_predictions_beat_a_coin_and_the_board_recovers_the_true_order():
    result = simulate(players=60, games_each=200, spread=150)
    assert result.log_loss < COIN - 0.01
    assert result.order > 0.85


def test_openskills_default_does_worse_than_a_coin_among_close_players_and_ours_does_better():
    default, ours = (simulate(60, 200, spread=75, luck=luck) for luck in (scale.START_DOUBT / 2, scale.LUCK))
    assert ours.log_loss < COIN < default.log_loss


def test_an_upset_moves_ratings_further_than_an_expected_win():
    sides = [[Skill(1700)] * 2, [Skill(1500)] * 2]
    assert scale.rate(sides, 1)[1][0].rating - 1500 > scale.rate(sides, 0)[0][0].rating - 1700 > 0


def test_a_draw_costs_the_favourite_and_pays_the_underdog():
    (favourite,), (underdog,) = scale.rate([[Skill(1700)], [Skill(1500)]], None)
    assert 1500 < underdog.rating < favourite.rating < 1700


def test_every_bot_has_a_rating_and_medium_is_expected_to_beat_easy_as_often_as_it_does():
    assert sorted(scale.BOT_RATINGS, key=scale.BOT_RATINGS.get) == list(LEVELS)
    pairs = [[scale.fixed(scale.BOT_RATINGS[level])] * 2 for level in LEVELS]
    chances = [scale.win_chance(higher, lower) for lower, higher in pairwise(pairs)]
    assert chances == pytest.approx([0.82, 0.73, 0.70], abs=0.025)  # as docs/bots.md has them


def test_a_list_of_games_is_rated_in_order():
    skills = scale.rate_games([(["ab", "cd"], 0), (["ac", "bd"], 0)])
    assert skills["a"].rating > skills["b"].rating > skills["d"].rating


@pytest.mark.parametrize(("was_behind", "outcome"), [(False, "spared"), (True, "loss")])
def test_a_partner_is_spared_only_if_the_side_was_not_behind(was_behind, outcome):
    assert outcome_of(0, Rules(), 1, {2: Departure(None, was_behind)}, may_be_spared=[0]) == outcome


def test_contracts_and_bags_are_the_sides_and_nils_are_the_seats():
    bids = tuple(map(parse_bid, ["nil", "4", "4", "3"]))
    game = Game.new(Rules()).scored(bids, (0, 3, 7, 3)).scored(bids, (1, 5, 3, 4))
    assert tally(game, 0)[:5] == (2, 2, 1, 2, 1)
    assert tally(game, 2)[:5] == (2, 2, 1, 0, 0)
    assert tally(game, 1) == Tally(hands=2, contracts=2, contracts_made=1, nils=0, nils_made=0, bags=2)


def test_a_chart_spans_round_numbers_even_when_the_rating_has_not_moved():
    assert chart_of([1500, 1520, 1490]).points == "0.0,66.7 50.0,0.0 100.0,100.0"
    assert chart_of([1500, 1500]).gridlines == [(1500, "100.0"), (1505, "0.0")]
