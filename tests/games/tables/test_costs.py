"""What keeps a move, and the lobby, cheap. The benchmarks have the times."""

from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.bots.yardstick import random_bot
from games.engine.view import seat_view
from games.tables import automatic
from games.tables.board.page import changes, fragments
from games.tables.board.table_view import table_view
from games.tables.models import By, Kind, Table
from games.tables.play.dealing import deal
from games.tables.play.moves import Actor, make_move
from games.tables.state import MoveEntry
from games.tables.storage.store import Draft, load
from games.tables.timing.uptime import beat
from games.tables.web.consumers import LobbyConsumer
from tests.games.tables.builders import guests, latest, member, plain_action, play_to_the_lead, play_until, table_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("options", [{}, {"preset": "blind-nil-200", "nil_pass": 1}, {"preset": "two-player"}])
def test_the_changes_sent_add_up_to_the_whole_page_even_when_pushes_are_skipped(options):
    people = guests(2 if options.get("preset") == "two-player" else 4)
    draft, rng = Draft(table_of(*people, columns={"clock": 30}, max_hands=2, **options)), Random(1)
    views, pages = dict.fromkeys([None, *(person.pk for person in people)]), {}
    while not draft.state.game.outcome:
        deal(draft)
        seat = draft.state.to_act
        draft.add(MoveEntry(Kind.ACTION, By.PERSON, seat, text=str(random_bot(seat_view(draft.state.game, seat), rng))))
        for viewer, before in views.items():
            if rng.random() < 0.6:
                views[viewer] = table_view(draft.state, viewer)
                pages[viewer] = pages.get(viewer, {}) | changes(before, views[viewer])
                assert pages[viewer] == fragments(views[viewer])


def test_a_card_is_one_statement_on_postgresql_and_reads_nothing():
    state = play_to_the_lead(table_of(*guests()))
    with CaptureQueriesContext(connection) as queries:
        make_move(state.id, Actor.person(state.seats[state.to_act].person.id), state.turn, plain_action(state), state)
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == (["WITH"] if connection.vendor == "postgresql" else ["UPDATE", "INSERT"])


def test_the_lobby_reads_once_for_all_visitors_and_sends_each_one_short_list(sockets, monkeypatch):
    visitors = [sockets.open("/ws/lobby") for _ in range(5)]
    for host in guests(8):
        for _ in range(5):
            table_of(host, listed=True)
    readings = []
    monkeypatch.setattr("games.tables.storage.store.with_seats", lambda tables: readings.append(1) or tables)

    sockets.runner.run(LobbyConsumer.periodic_check.check(list(LobbyConsumer.periodic_check.sockets)))

    assert len(readings) == 1
    for visitor in visitors:
        assert visitor.receive().count('href="/tables/') == 30


@pytest.fixture
def bots_turn():
    return play_until(table_of(guests(1)[0], "easy", "easy", "easy"), lambda state: state.to_act == 1)


@pytest.mark.parametrize(("late", "effort"), [(0.1, 1), (1, 0.2), (60, 0.03)])
def test_a_bot_whose_turn_is_late_thinks_less_and_still_moves(bots_turn, timeline, monkeypatch, late, effort):
    Table.objects.update(due_at=timezone.now() - timedelta(seconds=late))
    efforts, choose = [], automatic.choose_action
    monkeypatch.setattr(automatic, "choose_action", lambda *asked: efforts.append(asked[-1]) or choose(*asked))
    automatic.act_if_due(bots_turn.id, bots_turn.turn)
    assert efforts[-1] == pytest.approx(effort)
    assert latest(bots_turn).turn == bots_turn.turn + 1


def test_the_sweep_does_not_ask_every_second_for_the_same_late_turn(bots_turn, timeline):
    Table.objects.update(due_at=timezone.now() - timedelta(seconds=3))
    assert automatic.overdue_tables() == [(bots_turn.id, bots_turn.turn)]
    assert automatic.overdue_tables() == []


def test_after_a_restart_the_sweep_asks_once_for_each_clock(timeline):
    state = play_to_the_lead(table_of(*guests(), columns={"clock": 30}))
    beat(starting=True)
    assert automatic.overdue_tables() == [(state.id, state.turn)]
    assert automatic.overdue_tables() == []


def test_the_sweep_asks_at_once_for_a_clock_but_leaves_a_slightly_late_bot_to_its_own_task(bots_turn, timeline):
    persons_turn = play_to_the_lead(table_of(*guests()))
    automatic.overdue_tables()  # as the site starts, it asks for every clock
    Table.objects.update(clock=30, due_at=timezone.now() - timedelta(seconds=1))
    assert automatic.overdue_tables() == [(persons_turn.id, persons_turn.turn)]


def test_a_table_is_loaded_in_one_query(django_assert_num_queries):
    state = table_of(*guests(2), member(), "easy")
    with django_assert_num_queries(1):
        assert load(state.id) == state
