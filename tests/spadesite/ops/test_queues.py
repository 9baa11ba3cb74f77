"""Slow work has queues of its own, so that it never takes a bot's place."""

from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest
from celery.app.amqp import Queues

from spadesite.celery import app, take_the_later_queues
from spadesite.ops.embedded import _ThreadsForEachQueue

BOTS_TURN = "games.tables.tasks.advance"
# Each is quick, and somebody at a table or in the queue for one may be waiting for it.
LIVE = {
    BOTS_TURN,
    "games.tables.tasks.finish_hand",
    "games.tables.tasks.sweep",
    "games.tables.tasks.mind_absences",
    "games.players.tasks.lift_bans",
    "games.players.mail.deliver",
    "leagues.ranked.tasks.run_queue",
    "leagues.ranked.tasks.catch_up",
    "leagues.ratings.tasks.rate_ended_games",
    "leagues.tournaments.tasks.advance",
    "leagues.tournaments.tasks.sweep",
}


@pytest.fixture
def tasks():
    app.loader.import_default_modules()
    return {name for name in app.tasks if not name.startswith(("celery.", "post_office."))}


def test_only_what_live_games_wait_for_shares_the_bots_queue(tasks):
    assert {name for name in tasks if app.amqp.router.route({}, name)["queue"].name == "celery"} == LIVE


def test_in_one_process_a_bot_moves_while_every_slow_task_is_stuck(tasks):
    pool, released, done = _ThreadsForEachQueue(), Event(), SimpleQueue()
    pool.start()
    try:
        for name in sorted(tasks - LIVE) * 4:
            pool.apply_async(lambda name: released.wait(), [name], callback=bool)
        pool.apply_async(str, [BOTS_TURN], callback=done.put)
        assert done.get(timeout=10) == BOTS_TURN
    finally:
        released.set()
        pool.stop()


@pytest.mark.parametrize(
    ("named", "taken"),
    [
        ("celery", "celery"),
        ("celery reviews", "celery reviews jobs mail"),
        ("reviews", "reviews jobs mail"),
        ("reviews jobs", "reviews jobs"),
        ("mail", "mail"),
    ],
)
def test_the_workers_of_release_0_1_still_take_every_queue(named, taken):
    queues = Queues()
    queues.select(named.split())
    take_the_later_queues(SimpleNamespace(app=SimpleNamespace(amqp=SimpleNamespace(queues=queues))))
    assert set(queues.consume_from) == set(taken.split())
