from datetime import timedelta

import pytest
import time_machine
from celery import Celery
from django.db import transaction
from django.utils import timezone

from games.bots.levels import choose_action
from games.engine.actions import Bid
from games.tables import tasks
from games.tables.models import Move, Status
from games.tables.seats import leaving
from spadesite.celery import app
from tests.games.tables.builders import act, client_for, guest, guests, latest, play_until, run_due, table_of
from tests.games.tables.pages import press, told

pytestmark = pytest.mark.django_db

BOTS = ("easy", "medium", "easy")


def work_through(queue, times=1):
    while queue:
        name, args, _eta = queue.popleft()
        for _ in range(times):
            app.tasks[name](*args)


def between_hands(table):
    return play_until(table, lambda state: state.game.awaits_deal)


def test_bots_play_until_it_is_a_persons_turn():
    state = run_due(table_of(*BOTS, guest()))
    assert (state.turn, state.to_act) == (3, 3)
    assert set(Move.objects.filter(kind="action").values_list("by", flat=True)) == {"bot"}


def test_each_task_sends_the_next_and_running_each_twice_counts_once(queue):
    table = table_of(*BOTS, "easy", fixed_hands=2)
    work_through(queue, times=2)
    assert (latest(table).status, latest(table).turn) == (Status.FINISHED, 2 * (4 + 52))
    assert Move.objects.filter(kind="deal").count() == 2


def test_a_repeated_or_future_task_does_not_move_for_the_next_bot():
    table = table_of(*BOTS, guest())
    tasks.advance(table.id, 0)
    after_one = latest(table)
    for turn in (0, 2):
        tasks.advance(table.id, turn)
    assert after_one.turn == 1
    assert latest(table) == after_one


def test_a_task_is_sent_for_its_time_and_does_nothing_before_it(queue, settings):
    settings.SPADES_PACE = 1000
    table = table_of(*BOTS, guest())
    assert list(queue) == [(tasks.advance.name, (table.id, 0), table.due_at)]
    tasks.advance(table.id, 0)
    assert latest(table) == table

    with time_machine.travel(table.due_at):
        tasks.advance(table.id, 0)
    assert latest(table).turn == 1


def test_a_task_does_nothing_for_a_person_or_for_a_table_that_is_not_there():
    table = table_of(guest(), *BOTS)
    tasks.advance(table.id, 0)
    tasks.advance("nowhere", 0)
    assert latest(table) == table


def test_a_bot_does_not_move_for_someone_who_came_back_while_it_was_thinking(monkeypatch):
    ann, *_ = players = guests()
    table = table_of(*players)
    leaving.leave(table.id, ann)

    def think_slowly(*args):
        leaving.take_back(table.id, ann)
        return choose_action(*args)

    monkeypatch.setattr("games.tables.automatic.choose_action", think_slowly)
    tasks.advance(table.id, 0)
    assert latest(table).seats == table.seats
    assert latest(table).game == table.game


def test_a_lost_task_is_made_good_by_the_sweep(queue, settings):
    ann = guest()
    stuck, _waiting_for_ann = table_of(*BOTS, ann), table_of(ann, *BOTS)
    queue.clear()
    sweep = app.tasks[settings.CELERY_BEAT_SCHEDULE["sweep"]["task"]]

    with time_machine.travel(stuck.due_at, tick=False):
        sweep()
    assert not queue, "A task that is only just due is still on its way"

    with time_machine.travel(timezone.now() + timedelta(seconds=5)):
        sweep()
        assert [args for _, args, _ in queue] == [(stuck.id, 0)]
        work_through(queue)
    assert latest(stuck).to_act == 3


def test_no_task_is_sent_for_a_move_that_is_rolled_back(queue):
    table = table_of(guest(), *BOTS)
    with transaction.atomic():
        act(table, "look, bid 3")
        transaction.set_rollback(True)
    assert not queue


def test_a_dead_broker_does_not_fail_a_committed_move(sockets, dead_redis_url, monkeypatch, caplog):
    ann = guest()
    table = act(table_of(ann, *BOTS), "look")
    watching = sockets.at(table)
    with Celery(broker=dead_redis_url, set_as_current=False) as cut_off:
        cut_off.conf.update(task_publish_retry=False, broker_transport_options={"max_retries": 0})
        monkeypatch.setattr("games.live.broker.current_app", cut_off)
        response = press(client_for(ann), table, "move", action="bid 3", turn=0)

    assert (response.status_code, told(response)) == (302, None)
    assert latest(table).game.hand.bids[0] == Bid(3)
    assert "Dodo is bidding" in watching.receive()
    assert "Doing without Redis" in caplog.text


def test_someone_alone_with_bots_can_deal_early_and_a_spectator_cannot():
    ann = guest("Ann")
    table = between_hands(table_of(ann, *BOTS, target=10_000))
    press(client_for(guest()), table, "next-hand")
    assert latest(table) == table

    for _ in range(2):
        press(client_for(ann), table, "next-hand")
    assert latest(table).version == table.version + 1


def test_nobody_can_hurry_another_person_past_the_scores():
    ann, *_ = players = guests()
    table = between_hands(table_of(*players))
    press(client_for(ann), table, "next-hand")
    assert latest(table) == table
