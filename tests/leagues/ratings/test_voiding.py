from random import Random

import pytest

from games.live.refusals import NotFound
from leagues.ratings import boards, ledger, tasks, voiding
from leagues.ratings.models import LedgerReplay, Place, Rating
from spadesite.celery import app
from tests.games.tables.builders import table_of
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ratings.builders import end, entries, members, rated_game, rated_table, standing

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _two_games_a_step(monkeypatch):
    monkeypatch.setattr(voiding, "_BATCH", 2)


def replays_in(queue):
    return [name for name, _arguments, _eta in queue if name == tasks.replay_ledger.name]


def work_through(queue):
    while asked := replays_in(queue):
        queue.clear()
        for name in asked:
            app.tasks[name]()


def test_ratings_end_as_if_void_games_were_never_played_whatever_happens_between_the_steps():
    rng = Random(4)
    games = [(rng.sample(range(7), 4), rng.choice([0, 1, None])) for _ in range(9)]

    def play(players, *numbers):
        seated = [([players[n] for n in games[number][0]], games[number][1]) for number in numbers]
        return [rated_game(it, winner, left=it[:1] if winner == 0 else ()) for it, winner in seated]

    with_them, without = members("A B C D E F G"), members("H I J K L M N")
    kept = play(without, 0, 3, 4, 6, 7, 8)
    tables = play(with_them, *range(8))
    voiding.mark_void(tables[2].id)
    before = standing(with_them)
    assert voiding.replay_a_step()
    assert standing(with_them) == before

    voiding.mark_void(tables[5].id)  # ahead of the replay
    voiding.mark_void(tables[1].id)  # behind it
    tables += play(with_them, 8)
    while voiding.replay_a_step():
        pass
    voiding.void_game(tables[1].id)
    assert standing(with_them) == standing(without)
    assert [[(it.before, it.after) for it in entries(table)] for table in tables if entries(table)] == [
        [(it.before, it.after) for it in entries(table)] for table in kept
    ]
    assert not LedgerReplay.objects.exists()


@pytest.mark.parametrize("request_is", ["heard", "lost", "doubled"])
def test_a_task_does_the_replay(queue, request_is):
    four, others = members(), members("E F G H")
    first, *_later = [rated_game(four, winner) for winner in (0, 1, 1)]
    for winner in (1, 1):
        rated_game(others, winner)
    voiding.mark_void(first.id)
    if request_is == "lost":
        queue.clear()
    if request_is != "heard":
        tasks.rate_ended_games()
    work_through(queue)
    assert standing(four) == standing(others)
    tasks.rate_ended_games()
    assert not replays_in(queue)


def test_the_replay_keeps_out_of_the_bots_queue():
    assert app.amqp.router.route({}, tasks.replay_ledger.name)["queue"].name == "jobs"


def test_the_nights_boards_wait_for_the_replay():
    voiding.mark_void(rated_game(members()).id)
    boards.take_snapshots()
    assert not Place.objects.exists()


def test_a_worker_that_is_overtaken_throws_its_step_away(monkeypatch):
    four, advance = members(), voiding._advance
    first, second = rated_game(four), rated_game(four)

    def advance_slowly(replay):
        changed = advance(replay)
        monkeypatch.setattr(voiding, "_advance", advance)
        voiding.void_game(second.id)
        return changed

    monkeypatch.setattr(voiding, "_advance", advance_slowly)
    voiding.mark_void(first.id)
    assert not voiding.replay_a_step()
    assert standing(four) == [None] * 4


@on_postgresql
def test_a_game_that_is_being_rated_as_the_replay_ends_is_replayed_too(queue, monkeypatch):
    monkeypatch.setattr("games.tables.storage.store._announce", lambda before, after: None)
    four, others = members(), members("E F G H")
    rated_game(others, 1)
    voiding.mark_void(rated_game(four).id)
    table, replay = end(rated_table(four), 1), voiding._replay_due("people")
    race(lambda: ledger.rate_game(table.id), lambda: voiding._step(replay))[1].result()
    voiding.replay_a_step()
    assert standing(four) == standing(others)


@on_postgresql
def test_two_games_voided_and_replayed_at_once_both_go(queue):
    four, others = members(), members("E F G H")
    first, second, _kept = [rated_game(four, winner) for winner in (0, 0, 1)]
    rated_game(others, 1)
    race(lambda: voiding.void_game(second.id), lambda: voiding.void_game(first.id))[1].result()
    assert standing(four) == standing(others)


def test_a_void_game_uses_up_none_of_the_losses_that_a_partner_is_spared():
    four = members()
    spared = [rated_game(four, winner=1, left=four[:1]) for _ in range(3)]
    voiding.mark_void(spared[0].id)
    assert entries(rated_game(four, winner=1, left=four[:1]))[2].outcome == "spared"


def test_voiding_a_players_only_game_makes_them_a_newcomer_again():
    voiding.void_game(rated_game(members()).id)
    assert not Rating.objects.exists()


def test_a_game_voided_in_play_is_never_rated(queue):
    table = rated_table(members())
    voiding.void_game(table.id)
    end(table)
    tasks.rate_ended_games()
    assert entries(table) == []


def test_an_unrated_game_cannot_be_voided():
    with pytest.raises(NotFound):
        voiding.void_game(table_of(*members()).id)
