import json
from dataclasses import replace
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.engine.records.record import replay
from games.players.models import Player
from games.tables.models import Table
from games.tables.storage.log import rebuild
from games.tables.storage.store import load
from tests.games.replays.games import end, moments, play_at_random, record, upload, view
from tests.games.replays.test_review import BLUNDER
from tests.games.tables.builders import act, client_for, guest, guests, play_to_end, table_of

pytestmark = pytest.mark.django_db


def play_from(client, url, **fields):
    return load(client.post(url + "play/", {"level": "easy", **fields}).url.split("/")[-2])


def url_of(table):
    return reverse("replay", args=[table.id])


@pytest.mark.parametrize("rules", [{}, {"players": 2, "team_size": 1, "blind_nil": 0}])
def test_any_moment_opens_as_the_same_position_against_bots(rules):
    table, me = table_of(*guests(rules.get("players", 4)), fixed_hands=2, **rules), guest()
    play_at_random(table, Random(1))
    game = moments(table)
    for at in range(0, len(game) - 1, 17):
        state = play_from(client_for(me), url_of(table), at=at, seat=1)
        assert state.game == game[at].state.game
        assert state.seat_of(me.pk) == 1
        assert all(seat.bot == "easy" for seat in state.seats if not seat.person)
        assert bool(state.due_at) == (state.to_act != 1)


@pytest.mark.parametrize("seed", ["a2" * 32, "b3" * 32, "c4" * 32])
def test_an_upload_plays_on_from_its_score_and_has_a_record_without_a_proof(client, seed):
    url = upload(client, json.dumps(BLUNDER | {"rules": {"max_hands": 2}, "start": {"totals": [120, -30]}})).url
    state = play_from(client, url, at=7, seat=0)
    Table.objects.update(seed=seed)
    act(state, "play 2H")
    final = play_to_end(state)

    assert (final.game.start.totals, len(final.game.sheet)) == ((120, -30), 2)
    assert replace(rebuild(Table.objects.get()), due_at=None) == replace(final, due_at=None)
    assert replay(record(final)) == final.game
    assert "proof" not in record(final)
    assert "no proof" in client.get(url_of(final) + "check/").text
    assert "copied" in client.get(url_of(final), {"at": 8}).text
    assert not final.terms.rated
    assert final.id not in client_for().get(reverse("replays")).text


def test_a_resigned_game_can_be_taken_up_where_it_stopped(client):
    table = table_of(*guests())
    before = act(table, "look, bid 3")
    end(table)
    assert play_from(client, url_of(table), at=len(moments(table)) - 1, seat=0).game == before.game


def test_a_position_that_cannot_be_played_is_refused_and_makes_no_guest(client):
    table = table_of(*guests(), fixed_hands=1)
    play_at_random(table, Random(1))
    last = len(moments(table)) - 1
    for fields in {"at": last}, {"at": 10**30}, {"at": -1}, {"at": "\0"}, {"seat": 4}, {"level": "wizard"}:
        assert client.post(url_of(table) + "play/", {"at": 0, "seat": 0} | fields).status_code in (302, 422)
    assert (Table.objects.count(), Player.objects.count()) == (1, 4)


def test_the_last_move_says_why_it_cannot_be_played_from_and_stays_in_the_replay(client):
    table = table_of(*guests(), fixed_hands=1)
    play_at_random(table, Random(1))
    last = len(moments(table)) - 1
    buttons = [view(client, table, at=at)["play-button"] for at in (last - 1, last)]
    assert [("disabled" in it, "Step back" in it) for it in buttons] == [(False, False), (True, True)]

    response = client.post(url_of(table) + "play/", {"at": last, "seat": 0}, follow=True)
    assert response.redirect_chain == [(f"{url_of(table)}?at={last}", 302)]
    assert "Step back" in str(*response.context["messages"])


def test_a_practice_game_is_labelled_wherever_it_is_shown():
    ann = guest()
    client, table = client_for(ann), end(table_of(ann, "easy", "easy", "easy"))

    def labels(game):
        uploaded = upload(client, json.dumps(record(game))).url
        pages = "/", reverse("replays"), url_of(game), url_of(game) + "check/", uploaded
        return [client.get(page).text.count(">Practice<") for page in pages]

    assert labels(table) == [0] * 5
    practice = play_from(client, url_of(table), at=0, seat=0)
    assert "Practice · Classic" in client.get(reverse("table", args=[practice.id])).text
    assert labels(end(practice)) == [1] * 5


def test_verify_skips_the_practice_games_in_a_download_but_never_passes_one(tmp_path, capsys):
    ann = guest()
    client, table = client_for(ann), end(table_of(ann, "easy", "easy", "easy"))
    end(play_from(client, url_of(table), at=0, seat=0))
    real, practice = map(json.loads, client.get(reverse("download-games")).getvalue().splitlines())

    def verify(*records):
        (path := tmp_path / "games.jsonl").write_text("\n".join(map(json.dumps, records)))
        try:
            status = call_command("verify", str(path)) or 0
        except SystemExit as stopped:
            status = stopped.code
        return status, [json.loads(line)["ok"] for line in capsys.readouterr().out.splitlines()]

    assert verify(real, practice) == (0, [True, None])
    assert verify(practice) == (1, [None])
    assert verify(real, practice | {"practice": False}, practice | {"hands": [{}]}) == (1, [True, False, False])
    assert verify(real | {"practice": True, "proof": real["proof"] | {"seed": "0" * 64}}) == (1, [False])
