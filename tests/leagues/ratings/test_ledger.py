import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.tables.models import Reason
from games.tables.signals import table_finished
from leagues.ratings import ledger, receivers, tasks, voiding
from leagues.ratings.models import LedgerEntry, Pool, RatedGame
from tests.games.tables.builders import play_to_end, table_of
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ratings.builders import end, entries, members, outcomes, rated_game, rated_table, standing

pytestmark = pytest.mark.django_db


@pytest.fixture
def four(db):
    return members()


def test_a_game_is_rated_as_it_ends_with_its_statistics(queue, four):
    table = play_to_end(rated_table(four, fixed_hands=1))
    assert [(entry.hands, entry.contracts) for entry in entries(table)] == [(1, 1)] * 4
    assert [entry.change > 0 for entry in entries(table)] == [seat % 2 == table.winner for seat in range(4)]


def test_a_game_finished_twice_is_rated_once(queue, four):
    table = end(rated_table(four), winner=0)
    once = standing(four)
    end(table, winner=1)
    table_finished.send(None, table_id=table.id)
    tasks.rate_ended_games()
    assert outcomes(table) == "win loss win loss"
    assert standing(four) == once


def test_catching_up_rates_only_rated_games_that_were_finished(four):
    missed, playing = end(rated_table(four)), rated_table(four)
    end(rated_table(four), None, Reason.UNBEGUN)
    end(table_of(*four))
    tasks.rate_ended_games()
    assert set(LedgerEntry.objects.values_list("game", flat=True)) == {missed.id}
    assert RatedGame.objects.get(pending=True).pk == playing.id


def test_bots_have_no_entries_and_their_pool_leaves_the_others_alone(four):
    ann, bob, *_ = four
    (over_easy,) = entries(rated_game([ann, "easy", "medium", "easy"], pool=Pool.BOTS))
    (over_medium,) = entries(rated_game([bob, "medium", "medium", "medium"], pool=Pool.BOTS))
    assert over_medium.change > over_easy.change > 0
    assert ledger.ratings_of([ann.pk], Pool.BOTS) == {ann.pk: over_easy.rating_after}
    assert ledger.ratings_of([ann.pk], Pool.PEOPLE) == {ann.pk: 1500}


@pytest.mark.parametrize(("winner", "expected"), [(0, "left loss win loss"), (None, "left draw draw draw")])
def test_a_leaver_takes_a_loss_whatever_the_result(four, winner, expected):
    table = rated_game(four, winner, left=four[:1])
    leaver = entries(table)[0]
    assert outcomes(table) == expected
    assert leaver.change < 0
    assert leaver.doubt_after == leaver.doubt_before


def test_a_leavers_partner_is_spared_three_times_in_seven_days(four):
    games = [rated_game(four, winner=1, left=four[:1]) for _ in range(4)]
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        games.append(rated_game(four, winner=1, left=four[:1]))
    partner = [entries(game)[2] for game in games]
    assert [entry.outcome for entry in partner] == ["spared", "spared", "spared", "loss", "spared"]
    assert [entry.after == entry.before for entry in partner] == [True, True, True, False, True]


def test_a_chosen_partner_is_not_spared(four):
    assert outcomes(rated_game(four, 1, Pool.PAIRS, left=four[:1])) == "left win loss win"


def test_a_players_download_has_their_own_ratings(four):
    table = rated_game(four)
    data = json.loads(json.dumps(receivers.ratings_data(four[1])))
    assert [(row["game"], row["outcome"]) for row in data["rated_games"]] == [(table.id, "loss")]


@pytest.fixture
def unheard(queue):
    """Games end and the signal is lost."""
    table_finished.disconnect(receivers.rate_finished_table)
    yield
    table_finished.connect(receivers.rate_finished_table)


@on_postgresql
def test_two_writers_finishing_a_game_at_once_rate_it_once(queue, four):
    table = rated_table(four)
    race(lambda: end(table, 0), lambda: end(table, 1))[1].result()
    assert outcomes(table) == "win loss win loss"
    assert [games for _skill, games in standing(four)] == [1] * 4


@on_postgresql
def test_two_raters_at_once_rate_a_game_once(unheard, four):
    table = end(rated_table(four))
    race(lambda: ledger.rate_game(table.id), lambda: ledger.rate_game(table.id))[1].result()
    assert [games for _skill, games in standing(four)] == [1] * 4


@on_postgresql
def test_two_games_rated_at_once_build_on_each_other(unheard, four):
    rated_game(four)
    first, second = end(rated_table(four)), end(rated_table(four))
    race(lambda: ledger.rate_game(first.id), lambda: ledger.rate_game(second.id))[1].result()
    assert [entry.before for entry in entries(second)] == [entry.after for entry in entries(first)]


@on_postgresql
def test_a_game_voided_while_it_is_being_rated_does_not_count(unheard, four):
    table = end(rated_table(four))
    race(lambda: ledger.rate_game(table.id), lambda: voiding.void_game(table.id))[1].result()
    assert standing(four) == [None] * 4
