import json

import pytest

from games.engine.records.proof import verify
from games.engine.view import seat_view
from games.tables.models import Table
from games.tables.storage.store import load
from tests.games.replays.games import end
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import act, guest, guests, latest, play_to_the_lead, run_due, table_of

pytestmark = pytest.mark.django_db

BOTS = ["me", "bot:easy", "bot:easy", "bot:easy"]


def test_two_programs_open_a_table_play_it_out_and_find_their_entropy_in_its_record(settings):
    settings.SHUFFLE_WAIT_SECONDS = 5
    ann, bob = map(Caller, guests(2))
    seats = ["me", "open", "bot:easy", "bot:easy"]
    opened = ok(ann.post("tables", rules={"fixed_hands": 1}, seats=seats))
    table = load(opened["id"])
    assert (opened["status"], opened["turn"], opened["hand"], opened["legal"]) == ("waiting", 0, None, [])
    assert ann.act(table, "look").status_code == 409

    joined = ok(bob.join(table, seat=1, entropy="b" * 16))
    assert (joined["status"], joined["seat"], joined["phase"]) == ("playing", 1, "bidding")
    assert ann.get(f"tables/{table.id}/record").status_code == 403
    while not (table := run_due(table)).is_over:
        caller = (ann, bob)[table.to_act]
        view = caller.table(table)
        ok(caller.act(table, view["legal"][0], turn=view["turn"]))

    view, record = ann.table(table), ok(bob.get(f"tables/{table.id}/record"))
    assert (view["status"], view["turn"], view["winner"]) == ("finished", 4 + 52, record["result"]["winner"])
    assert (record["proof"]["commitment"], record["proof"]["entropy"]) == (opened["commitment"], ["b" * 16])
    assert verify(record) == 1


def test_a_program_with_no_entropy_is_not_waited_for(settings):
    settings.SHUFFLE_WAIT_SECONDS = 5
    assert ok(Caller(guest()).post("tables", seats=BOTS))["phase"] == "bidding"


def test_the_table_is_the_callers_seat_view_and_a_spectator_has_no_seat_or_hand():
    players = guests()
    table = play_to_the_lead(table_of(*players))
    for seat, player in [*enumerate(players), (None, guest())]:
        shown = Caller(player).table(table)
        assert shown.items() >= (seat_view(table.game, seat).as_json() | {"status": "playing", "turn": 4}).items()
        assert (shown["seat"], shown["hand"] is None) == (seat, seat is None)


def test_a_look_neither_needs_nor_changes_the_turn():
    players = guests()
    table, (ann, bob, cat, _dan) = table_of(*players), map(Caller, players)
    assert ann.table(table)["hand"] is None
    looks = [ann.act(table, "look"), bob.act(table, "look", turn=None)]
    assert [(len(ok(look)["hand"]), ok(look)["turn"]) for look in looks] == [(13, 0)] * 2
    assert ok(ann.act(table, "bid 3", turn=0))["turn"] == 1
    assert ok(cat.act(table, "look", turn=0))["turn"] == 1


def test_each_refused_action_has_its_status_and_changes_nothing():
    players = guests()
    table, (ann, bob, *_rest) = play_to_the_lead(table_of(*players)), map(Caller, players)
    card, others = ann.table(table)["legal"][0], f"play {table.game.hand.held[1][0]}"

    assert Caller(guest()).act(table, card, turn=4).status_code == 403
    assert [ann.act(table, card, turn=turn).status_code for turn in (3, 5, -1, 10**30)] == [409] * 4
    assert bob.act(table, others, turn=4).status_code == 409
    assert [ann.act(table, text, turn=4).status_code for text in (others, "bid 3", "look", "dance")] == [422] * 4
    assert ann.act(table, others, turn=4).json()["detail"].startswith("You ")
    assert ann.act(table, card).status_code == 422
    assert latest(table) == table
    assert [ann.act(table, card.lower(), turn=4).status_code for _ in range(2)] == [200, 409]
    end(table)
    assert bob.act(table, others, turn=5).status_code == 409
    assert bob.table(table).items() >= {"status": "finished", "winner": 0, "to_act": None, "legal": []}.items()


def test_joining_takes_an_open_seat_and_no_other():
    ann, bob, cat, dan = guests()
    table = table_of(ann, None, None, "easy")
    assert [Caller(bob).join(table, seat=seat).status_code for seat in (0, 3, 4, -1)] == [409, 409, 422, 422]
    assert Caller(bob).join(table, seat=1, entropy="no").status_code == 422
    assert latest(table) == table
    assert [ok(Caller(bob).join(table, seat=2))["seat"] for _ in range(2)] == [2, 2]
    assert ok(Caller(cat).post(f"tables/{table.id}/join", b"")).items() >= {"seat": 1, "status": "playing"}.items()
    assert Caller(dan).join(table).status_code == 409


def test_joining_takes_a_seat_back_from_a_bot_and_the_last_to_leave_aborts_the_game():
    players = guests(2)
    table, (ann, bob) = act(table_of(*players, "easy", "easy"), "look"), map(Caller, players)
    leave = f"tables/{table.id}/leave"
    ok(ann.post(leave))
    assert ann.act(table, "bid 3", turn=0).status_code == 409
    ok(ann.join(table))
    ok(ann.act(table, "bid 3", turn=0))
    assert [ok(caller.post(leave))["status"] for caller in (ann, bob)] == ["playing", "aborted"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"seats": BOTS[:3]}, "for 4 seats"),
        ({"seats": ["me"] * 4}, "one seat"),
        ({"seats": [*BOTS[:3], "bot:genius"]}, "no such bot"),
        ({"seats": [*BOTS[:3], "you"]}, "bot:LEVEL"),
        ({"rules": {"preset": "bridge"}}, "no preset"),
        ({"rules": {"players": 9}}, "players must be"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_the_reason(body, reason):
    response = Caller(guest()).post("tables", {"seats": BOTS} | body)
    assert (response.status_code, Table.objects.count()) == (422, 0)
    assert reason in response.json()["detail"]


def test_an_unknown_table_is_not_found():
    caller = Caller(guest())
    for name in ("nothing", "x" * 5000, "%00"):
        responses = [caller.get(f"tables/{name}{route}") for route in ("", "/wait", "/record")]
        responses += [caller.post(f"tables/{name}/{route}", action="look") for route in ("join", "actions", "leave")]
        assert [response.status_code for response in responses] == [404] * 6


ODD_VALUES = ["\0", "\ud800", "bot:\0", "x" * 100_000, 10**400, -1, 1.5, float("nan"), float("inf"), [[]], {"\0": {}}]
ODD_BODIES = [b"{", b"\xff\xfe\0", b"[" * 100_000, b"9" * 5000, b"null", b'"text"', b"[]", b"7"]


def test_odd_values_are_refused_wherever_they_are_put():
    ann = guest()
    table, caller = table_of(ann, "easy", "easy", "easy"), Caller(ann)
    waiting = table_of(guest())
    for value in ODD_VALUES:
        attempts = [
            ("guests", {"name": value if value != "bot:\0" else None}),
            *(("tables", {"seats": BOTS, field: value}) for field in ("rules", "seats", "listed", "clock")),
            *(("tables", {"seats": BOTS, "rules": {option: value}}) for option in ("preset", "deck", "target")),
            ("tables", {"seats": [*BOTS[:3], value]}),
            *((f"tables/{waiting.id}/join", {field: value}) for field in ("seat", "entropy")),
            *((f"tables/{table.id}/actions", {"turn": 0, "action": "bid 3", f: value}) for f in ("turn", "action")),
        ]
        for route, body in attempts:
            response = caller.post(route, json.dumps(body))
            assert response.status_code in (409, 422), (route, ascii(body)[:200])
            assert response.json()["detail"]
    assert (latest(table), latest(waiting), Table.objects.count()) == (table, waiting, 2)


def test_a_body_that_is_not_a_json_object_is_refused():
    ann = guest()
    table, caller = table_of(ann, "easy", "easy", "easy"), Caller(ann)
    for body in ODD_BODIES:
        for route in ("guests", "tables", f"tables/{table.id}/actions"):
            response = caller.post(route, body)
            assert response.status_code in (400, 422), (route, body[:9])
            assert response.json()["detail"]
    assert caller.post("guests", b" " * 3_000_000).status_code == 400


def test_odd_query_values_are_refused():
    caller, table = Caller(guest()), table_of(guest())
    slug = ok(Caller().get("leaderboards"))[0]["slug"]
    assert ok(Caller().get(f"leaderboards/{slug}")) == []
    assert caller.get("leaderboards/%00").status_code == 404
    for route in (f"tables/{table.id}/wait?timeout=", "leagues?limit=", f"leaderboards/{slug}?offset="):
        assert [caller.get(route + value).status_code for value in ("-1", "nan", "%00", "9" * 5000)] == [422] * 4
