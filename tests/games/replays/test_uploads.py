import json
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from games.engine.actions import Bid
from games.engine.presets import PRESETS
from games.engine.records.proof import verify
from games.replays import tasks, uploads
from games.replays.models import Upload
from games.replays.sources import find_source
from games.tables.models import By, Reason
from games.tables.play.moves import Actor, make_move
from tests.games.engine.random_play import random_record
from tests.games.replays.games import end, moments, play_at_random, record, upload
from tests.games.tables.builders import act, client_for, guests, table_of
from tests.games.tables.pages import words_in

pytestmark = pytest.mark.django_db

RECORD = random_record(PRESETS["classic"], 1)


def people(state):
    """Only their moves are marked."""
    return [bool(seat.person) for seat in state.seats]


def essence(game):
    return [
        (it.state.game, it.state.status, it.state.reason, it.state.winner, it.view(0).names, it[1:4], people(it.state))
        for it in game
    ]


def refusal(client, content, **fields):
    response = upload(client, content, **fields)
    assert (response.status_code, Upload.objects.count()) == (200, 0)
    return " ".join(message for errors in response.context["form"].errors.values() for message in errors)


@pytest.mark.parametrize(
    "ending",
    [
        lambda table: play_at_random(table, Random(1)),
        lambda table: end(table, Reason.RESIGNED, 1),
        lambda table: end(table, Reason.DESERTED, None),
    ],
    ids=["played out", "resigned", "aborted"],
)
def test_a_downloaded_record_uploads_to_the_same_moments(client, ending):
    ann, bob = guests(2)
    table = act(table_of(ann, "easy", bob, "medium", fixed_hands=2), "look")
    ending(make_move(table.id, Actor(By.CLOCK, seat=0), 0, Bid(3)))
    download = client.get(reverse("replay-record", args=[table.id]))
    assert download["Content-Disposition"] == f'attachment; filename="spades-{table.id}.json"'

    url = upload(client, download.content).url
    assert essence(find_source(Upload.objects.get().pk, True).moments()) == essence(moments(table))
    assert client.get(url, {"at": 999}).status_code == 200
    assert client.get(f"{url}record.json").json() == download.json()
    assert record(table)["proof"]["seed"] in client.get(f"{url}check/").text


def test_an_uploaded_records_bots_keep_their_names_and_levels(client):
    players = [
        {"name": "Hal", "bot": "expert"},
        {"name": "hal"},
        {"bot": "easy"},
        {"name": "Deep\xa0Blue", "bot": "mine"},
    ]
    url = upload(client, json.dumps(RECORD | {"players": players, "result": {"reason": "resigned"}})).url
    for at in 0, 9999:
        response = client.get(url, {"at": at})
        assert "<title>Replay: Hal, hal 2, Finch, Deep Blue" in response.text
        assert "Kite" not in response.text
        assert [seat.bot for seat in response.context["table"].seats] == ["expert", "", "easy", ""]


def test_the_check_page_names_the_hand_that_does_not_follow_from_the_proof(client):
    changed = record(end(table_of(*guests())))
    changed["hands"][0]["deal"].reverse()
    page = words_in(client.get(upload(client, json.dumps(changed)).url + "check/").text)
    assert "Failed Hand 1 (hands[0]): The proof gives seat 0 other cards" in page


def test_all_of_ones_own_games_download_as_a_record_a_line(client):
    ann, bob, cat = guests(3)
    own = [end(table_of(ann, "easy", bob, "easy")) for _ in range(2)]
    end(table_of(cat, "easy", bob, "easy"))
    table_of(ann, "easy", bob, "easy")
    end(table_of(ann), Reason.DESERTED, None)

    lines = [json.loads(line) for line in client_for(ann).get(reverse("download-games")).getvalue().splitlines()]
    assert [(line["id"], verify(line)) for line in lines] == [(table.id, 1) for table in own]
    assert client.get(reverse("download-games")).status_code == 403


def test_an_illegal_record_is_refused_with_its_hand_and_action(client):
    broken = json.loads(json.dumps(RECORD))
    broken["hands"][1]["actions"][20] = "0 bid 3"
    assert refusal(client, json.dumps(broken)).startswith("Hand 2, action 21 (hands[1].actions[20]): Seat 0")


def nested(depth, **before):
    return json.dumps(RECORD | before, ensure_ascii=False)[:-1] + f', "x": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'


BAD_FILES = {
    "empty": ("", "empty"),
    "cut short": (json.dumps(RECORD)[:-9], "cut short"),
    "binary": (bytes(range(256)), "not a game record"),
    "no object": ("7", "not a game record"),
    "a roster": ("name,email\nAnn,ann@example.com\n", "not a game record"),
    "a saved page": ("<!doctype html>\n<title>Replay</title>", "not a game record"),
    "other JSON": ('{"name": "Ann"}', "not a game record"),
    "an account's data": (json.dumps({"games": [{"record": RECORD}]}), "not a game record"),
    "no format": (json.dumps({"hands": RECORD["hands"]}), '"format" must be'),
    "no hands": (json.dumps(RECORD | {"hands": []}), "no hands"),
    "rules": (json.dumps(RECORD | {"rules": {"\ud800\0": 1}}), "no option"),
    "large": (json.dumps(RECORD).ljust(uploads.LARGEST_FILE + 1), "limit is 1 MB"),
    "brackets": ('{"hands": ' + "[" * 500_000, "limit is 20 levels"),
    "deep": (nested(21), "limit is 20 levels"),
    "deep in UTF-16": (nested(21, note="•").encode("utf-16"), "limit is 20 levels"),
    "deep after strays": ("]" * 30 + "\n" + nested(21), "limit is 20 levels"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_told_what_is_wrong(client, name):
    content, message = BAD_FILES[name]
    assert message in refusal(client, content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_at_the_limits_is_taken_whatever_its_strings_hold(client, encoding):
    content = nested(20, note='"' + "[" * 30)
    width = len("  ".encode(encoding)) - len(" ".encode(encoding))
    padding = " " * ((uploads.LARGEST_FILE - len(content.encode(encoding))) // width)
    assert upload(client, (content + padding).encode(encoding)).status_code == 302


def test_one_record_of_several_can_be_chosen(client):
    content = json.dumps(RECORD | {"id": "first"}) + "\n" + json.dumps(RECORD | {"id": "second"})
    assert "no record number 3" in refusal(client, content, number=3)
    assert client.get(upload(client, content, number=2).url + "record.json").json()["id"] == "second"


@pytest.mark.parametrize(
    "extras",
    [
        {"players": ["<script>x", {"name": "\0\ud800", "bot": []}, {"name": 7, "bot": "x"}, None]},
        {"players": 7, "result": {"reason": [], "winner": {}}, "proof": []},
        {"result": {"reason": "resigned", "winner": 9}, "start": {"totals": [-(10**9), -(10**9)]}},
        {"hands": [RECORD["hands"][0] | {"made_by": {"1": [], "2": "site", "3": "x"}}]},
    ],
)
def test_odd_extras_in_a_legal_record_do_no_harm(client, extras):
    url = upload(client, json.dumps(RECORD | extras)).url
    for page in ("?at=2", "?at=3", "?at=4", "?at=999", "check/"):
        response = client.get(url + page)
        assert (response.status_code, "<script>x" in response.text) == (200, False)


def test_an_upload_is_dropped_after_thirty_days(client):
    old = upload(client, json.dumps(RECORD)).url
    assert client.get(old).status_code == 200
    Upload.objects.update(created_at=timezone.now() - timedelta(days=30, seconds=1))
    new = upload(client, json.dumps(RECORD)).url
    tasks.drop_old_uploads()
    assert [client.get(url).status_code for url in (old, new)] == [404, 200]
