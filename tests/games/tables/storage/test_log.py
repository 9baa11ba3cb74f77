import json
from dataclasses import replace

import pytest

from games.engine.records.files import read_records
from games.engine.records.referee import verdict
from games.engine.records.shuffle import deal_for
from games.tables.models import Reason, Status, Table
from games.tables.play.ending import finish
from games.tables.seats import leaving, seating
from games.tables.signals import table_finished
from games.tables.storage.codec import decode, encode
from games.tables.storage.log import history, record_of
from games.tables.storage.store import change
from tests.games.tables.builders import SEED, client_for, guest, guests, latest, member, play_to_end, steps, table_of
from tests.games.tables.pages import press, table_page, told

pytestmark = pytest.mark.django_db


def eventful_game():
    """The stored state after each change at a table where people move, leave and return, and ask for a rematch."""
    ann, bob = guest("Ånn"), member("Bob")
    table = table_of(ann, preset="deuces-high", fixed_hands=2)
    yield latest(table)
    for command, *args in [
        (seating.sit, bob, 1),
        (seating.sit, bob, 2),
        (seating.start_with_bots, ann, "easy"),
        (leaving.leave, ann),
        (leaving.take_back, ann),
    ]:
        command(table.id, *args)
        yield latest(table)
    yield from map(latest, steps(table))
    seating.rematch(table.id, bob)
    yield latest(table)


def test_the_log_rebuilds_the_snapshot_that_was_stored_after_every_move():
    stored = list(eventful_game())
    rebuilt = {state.version: state for _, state in history(Table.objects.get(pk=stored[0].id))}
    for state in stored:
        assert rebuilt[state.version] == replace(state, due_at=None)
    assert max(rebuilt) == stored[-1].version


def test_every_state_comes_through_a_push_unchanged():
    for state in eventful_game():
        assert decode(encode(state)) == state


@pytest.mark.parametrize("preset", ["classic", "two-player"])
def test_a_games_record_satisfies_the_referee(preset):
    bots = ["medium"] * (3 if preset == "classic" else 1)
    end = play_to_end(table_of(guest(), *bots, preset=preset, fixed_hands=1))
    [judged] = map(verdict, read_records(json.dumps(record_of(Table.objects.get())).encode()))
    assert (judged["ok"], judged["over"], judged["winner"]) == (True, True, end.winner)
    assert judged["totals"] == list(end.game.standing.totals)


def test_each_hand_is_dealt_from_the_tables_seed():
    table = table_of(*guests(), fixed_hands=2)
    play_to_end(table)
    deals = [state.game.hand.held for entry, state in history(Table.objects.get()) if entry.kind == "deal"]
    expected = [deal_for(table.rules, bytes.fromhex(SEED), number).held for number in range(2)]
    assert [list(map(set, deal)) for deal in deals] == [list(map(set, deal)) for deal in expected]


@pytest.fixture
def finished_ids():
    heard = []

    def listen(table_id, **kwargs):
        heard.append(table_id)

    table_finished.connect(listen)
    yield heard
    table_finished.disconnect(listen)


def test_finishing_twice_ends_once_and_signals_once(finished_ids, django_capture_on_commit_callbacks):
    ann, *_ = players = guests()
    table = table_of(*players, fixed_hands=1)
    with django_capture_on_commit_callbacks(execute=True):
        end = play_to_end(table)
        for known in (None, table):
            change(table.id, lambda draft: finish(draft, Reason.DESERTED), known)
        assert latest(table) == end
        seating.rematch(table.id, ann)
        assert not finished_ids, "The signal must wait for the commit"

    assert (end.status, end.reason, end.due_at) == (Status.FINISHED, Reason.FIXED_HANDS, None)
    assert finished_ids == [table.id]


def test_a_finished_game_shows_each_viewer_its_result_and_takes_no_more_moves():
    players = guests()
    end = play_to_end(table_of(*players, max_hands=1))
    winner, loser = client_for(players[end.winner]), client_for(players[1 - end.winner])
    headline = f"{players[end.winner]} &amp; {players[end.winner + 2]} win"

    assert "You win!" in table_page(winner, end)
    assert headline in table_page(loser, end)
    assert headline in table_page(client_for(), end)
    assert ">Won<" in winner.get("/").text
    assert ">Lost<" in loser.get("/").text
    assert told(press(winner, end, "move", action="look")) == "The game is over."
