from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from games.players.accounts import bans
from games.players.models import Player
from leagues.ratings import boards
from leagues.ratings.models import Board, Pool, Rating
from spadesite import nightly
from spadesite.celery import app
from tests.games.tables.builders import client_for, member
from tests.games.tables.pages import words_in
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ratings.builders import end, members, rated_game, rated_table

pytestmark = pytest.mark.django_db


def rated(name, rating, games=20, idle_days=0, **fields):
    played_at = timezone.now() - timedelta(days=idle_days)
    player = member(name, **fields)
    return Rating.objects.create(player=player, pool=Pool.PEOPLE, rating=rating, games=games, played_at=played_at)


def board():
    return [(place.player.name, place.movement) for place in boards.places_on(boards.latest_board(Pool.PEOPLE))]


def test_the_provisional_come_last_and_the_idle_and_banned_are_hidden():
    rated("Low", 1400), rated("High", 1600), rated("New", 1700, games=9)
    rated("Idle", 1800, idle_days=31), rated("Banned", 1900, is_active=False)
    nightly.run()
    assert [name for name, _movement in board()] == ["High", "Low", "New"]


def test_a_ban_leaves_no_gap_in_the_ranks_and_lifting_it_gives_the_place_back(client):
    def ranks(query=""):
        return [(row["rank"], row["name"]) for row in client.get(f"/api/v1/leaderboards/people{query}").json()]

    players = members()
    rated_game(players)
    for place, player in enumerate(players):
        player.ratings.update(rating=1600 - place)
    nightly.run()
    bans.shut_out(players[1], "Abuse", None)
    assert ranks() == [(1, "Ann"), (2, "Cat"), (3, "Dan")]
    assert ranks("?offset=2") == [(3, "Dan")]
    page = words_in(client_for(players[3]).get("/leaderboards/people/").text)
    assert "You are number 3." in page
    assert "2 Cat 1598" in page
    assert "Number 3" in client.get("/members/Dan/").text
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        nightly.run()
    assert board() == [("Ann", 0), ("Cat", 0), ("Dan", 0)]

    Board.objects.filter(date__gt=timezone.localdate()).delete()
    bans.let_back(Player.objects.all())
    assert ranks() == [(1, "Ann"), (2, "Bob"), (3, "Cat"), (4, "Dan")]


def test_missed_nights_are_caught_up_and_a_second_run_keeps_the_movement():
    rated("Ann", 1600)
    bob = rated("Bob", 1500)
    nightly.run_if_due()
    Rating.objects.filter(pk=bob.pk).update(rating=1700)
    rated("Cat", 1400)
    nightly.run_if_due()
    assert board() == [("Ann", None), ("Bob", None)]
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        for run in (nightly.run_if_due, nightly.run):
            run()
            assert board() == [("Bob", 1), ("Ann", -1), ("Cat", None)]
    assert Board.objects.filter(pool=Pool.PEOPLE).count() == 2


def test_the_command_rates_what_was_missed_and_refreshes_the_days_board(capsys):
    nightly.run()
    end(rated_table(members()))
    call_command("nightly")
    assert "people: 4 ranked" in capsys.readouterr().out


def test_a_worker_knows_every_task_that_beat_sends():
    app.loader.import_default_modules()
    assert {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()} <= set(app.tasks)


@on_postgresql
def test_two_runs_at_once_leave_one_board(queue):
    rated_game(members())
    race(nightly.run, nightly.run)[1].result()
    assert (len(board()), Board.objects.count()) == (4, len(Pool))


def test_the_api_lists_the_boards_and_pages_through_one(client):
    rated("Ann", 1600.4), rated("Bob", 1500, games=1), rated("Cat", 1550)
    assert client.get("/api/v1/leaderboards/people").json() == []
    nightly.run()
    assert client.get("/api/v1/leaderboards").json()[0] == {"slug": "people", "name": "Any partner"}
    assert client.get("/api/v1/leaderboards/people?limit=1&offset=1").json() == [
        {"rank": 2, "name": "Cat", "rating": 1550, "games": 20, "provisional": False, "movement": None}
    ]


@pytest.mark.parametrize(
    ("path", "status"),
    [("nope", 404), ("%00", 404), ("people?limit=0", 422), ("people?offset=-1", 422), (f"people?offset={9**30}", 422)],
)
def test_the_api_refuses_bad_input(client, path, status):
    response = client.get(f"/api/v1/leaderboards/{path}")
    assert response.status_code == status
    assert response.json()["detail"]
