"""Each part of a production site fails in turn, during rated games. The tests share one site, and leave it whole."""

import math
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import pytest
from playwright.sync_api import expect
from redis import Redis
from websockets.sync.client import connect

from tests.stack.browsers.network import network_to
from tests.stack.harness.players import Game
from tests.stack.harness.playing import play_to_the_end, play_until
from tests.stack.harness.processes import free_port
from tests.stack.harness.servers import locked
from tests.stack.harness.sites import Site, running
from tests.stack.harness.tables import table_id
from tests.stack.harness.waiting import PATIENCE, wait_until

EVERY_SEAT, PARTNERS = (0, 1, 2, 3), (0, 2)
# The periodic check alone would need longer than PATIENCE for the rest of a hand, so finishing one proves the pushes.
EARLY, MIDWAY, LAST_CARD = 6, 20, 55  # turns
MOST_LOG_LINES = 12  # for one process in one fault
# A page that is connecting again refuses a tap and says so, so this is asked over and over.
TAP_UNTIL = """(turn) => Number(document.getElementById("turn").value) >= turn
    || document.querySelector("button[name=action]")?.click()"""


@pytest.fixture
def site(production):
    site = production
    site.backstage = site.console.within("tests.stack.harness.backstage")
    wait_for_health(site)
    read = {process: len(process.log) for process in (site.web, site.worker, site.beat)}
    yield site
    for process, start in read.items():
        logged = process.log[start:]
        assert "Traceback" not in logged, logged
        assert logged.count('{"time"') <= MOST_LOG_LINES, logged


@pytest.fixture
def start_game(site):
    with ExitStack() as games:

        def start(seats, pause_at=math.inf, ports=(site.port,)):
            return games.enter_context(Game(*site.backstage.open_game(seats), ports, pause_at))

        yield start


@pytest.fixture
def games(start_game):
    """Four people, and two people against bots, who wait to be set going."""
    return start_game(EVERY_SEAT, pause_at=0), start_game(PARTNERS, pause_at=0)


def get_under_way(games):
    """Returns with moves in flight, and with no way for a game to end before it is told to play on."""
    for game in games:
        game.play_on(until=EARLY)
    for game in games:
        game.wait_for_turn(EARLY)
    for game in games:
        game.play_on(until=MIDWAY)
    games[0].wait_for_turn(EARLY + 1)


def finish_unharmed(site, *games):
    for game in games:
        game.play_on()
    for game in games:
        game.wait_for_result()
    for game in games:
        wait_until(lambda game=game: site.backstage.is_rated(game.id), "the game to be rated", 2 * PATIENCE)
        assert site.backstage.outcome(game.id) == game.unharmed_outcome()
        assert [complaint for player in game.players for complaint in player.complaints] == []
    assert site.backstage.audit(*(game.id for game in games)) == f"{len(games)} checked, 0 wrong, 0 with a broken log"


def wait_for_health(site, **failing):
    """`failing` has the checks that are not to be true."""
    checks = {"database": True, "disk": True, "redis": True, "beat": True, "worker": True} | failing
    expected = 503 if failing else 200, checks | dict.fromkeys(["reviewer", "mailer", "jobs"], checks["worker"] or None)
    wait_until(lambda: site.health() == expected, f"/healthz to answer {expected}", 2 * PATIENCE)


@contextmanager
def clock_running_out(site, game):
    """The body begins an outage, which then lasts until the clock of the paused `game` would have run out."""
    deadline = site.backstage.run_clock_down(game.id, 3)
    yield
    wait_until(lambda: time.time() > deadline + 1, "the deadline, and a sweep after it")


def expect_a_fresh_clock(site, game):
    wait_until(lambda: site.backstage.clock_was_restarted(game.id), "the clock to start again")


@contextmanager
def ending_unrated(site, game):
    """Ends a game that is paused at its last card. Its rating is stuck half done while the body strikes."""
    with locked(site, "ratings_ledger") as held_up:
        game.play_on()
        wait_until(held_up, "the rating to begin")
        yield


def expect_pages_to_be_unavailable(site, game):
    """To a member, a stranger and a program. Each request waits for the database, so they are made together."""
    table, cookie = f"/tables/{game.id}/", f"sessionid={game.players[0].session_key}"
    visits = [(path, cookie) for path in ("/", table, "/ranked/", "/accounts/login/", "/admin/")]
    visits += [(path, "") for path in ("/", table, "/leaderboards/people/", f"/api/v1/tables/{game.id}/record")]
    token = {"Authorization": "Bearer unchecked"}  # only the API reads it
    with ThreadPoolExecutor(len(visits) + 1) as threads:
        health = threads.submit(site.health)
        statuses = dict(threads.map(lambda visit: (visit, site.get(visit[0], Cookie=visit[1], **token)[0]), visits))
    assert statuses == dict.fromkeys(visits, 503)
    status, checks = health.result()
    assert (status, checks["database"]) == (503, False)


@contextmanager
def page_that_catches_up(visitors, site, game):
    """A second tab of one of the players. By the end of the body it must show the result, with no reload."""
    visitors.outage_expected = True
    cookie = {"name": "sessionid", "value": game.players[0].session_key, "url": site.url}
    page = visitors.arrive(site, storage_state={"cookies": [cookie]})
    with page.expect_websocket(lambda socket: game.id in socket.url):
        page.goto(f"/tables/{game.id}/")
    page.evaluate("window.neverReloaded = true")
    yield page
    expect(page.locator("#panel")).to_contain_text("Your rating")
    expect(page.locator("#offline")).to_be_hidden()
    assert page.evaluate("window.neverReloaded")


def test_games_survive_a_killed_web_process(site, visitors, games, start_game):
    thinking = start_game(EVERY_SEAT, pause_at=EARLY)
    thinking.wait_for_turn(EARLY)
    with page_that_catches_up(visitors, site, games[1]) as page:
        get_under_way(games)
        with clock_running_out(site, thinking):
            site.web.kill()
            expect(page.locator("#offline")).to_be_visible()
        site.web.start()

        expect_a_fresh_clock(site, thinking)
        finish_unharmed(site, *games, thinking)


def test_spectators_who_come_and_go_disturb_nobody(site, start_game):
    game, over = start_game(EVERY_SEAT), Event()

    def look_in():
        while not over.is_set():
            with connect(game.players[0].url, proxy=None, open_timeout=PATIENCE) as socket:
                socket.recv(PATIENCE)

    with ThreadPoolExecutor(6) as threads:
        spectators = [threads.submit(look_in) for _ in range(6)]
        try:
            game.wait_for_result()
        finally:
            over.set()
    assert [spectator.exception() for spectator in spectators] == [None] * 6
    assert [player.connections for player in game.players] == [1] * 4


def test_people_play_on_while_redis_hangs(site, games, start_game):
    with_bots = [games[1], *(start_game(PARTNERS, pause_at=0) for _ in range(3))]  # one for each database thread
    for game in (games[0], *with_bots):
        game.wait_for_turn(0)
        game.play_on(until=EARLY)
    for game in (games[0], *with_bots):
        game.wait_for_turn(EARLY)

    site.redis.child.send_signal(signal.SIGSTOP)
    try:
        for game in (*with_bots, games[0]):
            game.play_on(until=MIDWAY)
        games[0].wait_for_turn(MIDWAY)
    finally:
        site.redis.child.send_signal(signal.SIGCONT)

    finish_unharmed(site, games[0], *with_bots)


def test_games_survive_a_killed_worker_and_the_health_check_names_it(site, games):
    get_under_way(games)
    site.worker.kill()
    finish_unharmed(site, games[0])  # people need no worker
    wait_for_health(site, worker=False)
    site.worker.start()

    wait_for_health(site)
    finish_unharmed(site, games[1])


def test_games_survive_a_killed_beat_and_the_health_check_names_it(site, games):
    get_under_way(games)
    site.beat.kill()
    finish_unharmed(site, *games)
    wait_for_health(site, beat=False, worker=None)

    site.beat.start()
    wait_for_health(site)


def test_games_survive_a_restart_of_redis(site, games, start_game):
    thinking, ending = start_game(EVERY_SEAT, pause_at=EARLY), start_game(EVERY_SEAT, pause_at=LAST_CARD)
    ending.wait_for_turn(LAST_CARD)
    thinking.wait_for_turn(EARLY)
    site.backstage.send_task_for_later(thinking.id)
    wait_until(site.backstage.worker_holds_a_task, "the worker to take the task")
    get_under_way(games)
    with clock_running_out(site, thinking):
        site.redis.kill()
        thinking.drop()  # these cannot connect again yet. The others' sockets stay open throughout
        finish_unharmed(site, ending)
        wait_for_health(site, redis=False, beat=None, worker=None)
    site.redis.start()

    wait_for_health(site)
    expect_a_fresh_clock(site, thinking)
    finish_unharmed(site, *games, thinking)


def test_a_restart_of_redis_is_one_line_in_the_log_and_leaves_no_subscription_behind(site, start_game):
    def subscriptions():
        with Redis.from_url(site.env["REDIS_URL"]) as redis:
            return b" ".join(redis.pubsub_channels()).decode()

    site.web.stop()  # one that has told of an outage keeps quiet about the next for a while
    site.web.start()
    logged = len(site.web.log)
    leaving, staying = start_game(EVERY_SEAT, pause_at=0), start_game(EVERY_SEAT, pause_at=0)
    leaving.wait_for_turn(0), staying.wait_for_turn(0)
    assert leaving.id in subscriptions()
    site.redis.kill()
    leaving.left.set()
    wait_until(lambda: 'spades_sockets{kind="TableConsumer"} 4.0' in site.get("/metrics")[1], "one table's pages to go")
    site.redis.start()

    wait_until(lambda: staying.id in subscriptions(), "the other table to be followed again")
    assert leaving.id not in subscriptions()
    assert site.web.log[logged:].count('"logger"') == 1, site.web.log[logged:]


def test_the_health_check_names_a_postgresql_that_hangs(site):
    with locked(site, "tables_uptime"):
        assert [part for part, is_up in site.health()[1].items() if is_up is False] == ["database"]


def test_games_survive_a_flush_of_redis(site, games):
    get_under_way(games)
    with Redis.from_url(site.env["REDIS_URL"]) as redis:
        redis.flushall()

    finish_unharmed(site, *games)
    wait_for_health(site)


def test_games_survive_a_restart_of_postgresql_and_pages_say_that_it_is_down(site, visitors, games, start_game):
    thinking, ending = start_game(EVERY_SEAT, pause_at=EARLY), start_game(EVERY_SEAT, pause_at=LAST_CARD)
    ending.wait_for_turn(LAST_CARD)
    thinking.wait_for_turn(EARLY)
    with page_that_catches_up(visitors, site, games[1]):
        with ending_unrated(site, ending):
            get_under_way(games)
            with clock_running_out(site, thinking):
                site.postgres.stop()
                thinking.drop()
                expect_pages_to_be_unavailable(site, thinking)
        site.postgres.start()

        wait_for_health(site)
        expect_a_fresh_clock(site, thinking)
        finish_unharmed(site, *games, thinking, ending)


def test_pages_are_back_as_soon_as_postgresql_is_however_many_connections_were_pooled(site):
    site.web.stop()  # one that has told of an outage keeps quiet about the next for a while
    site.web.start()
    logged = len(site.web.log)
    with ThreadPoolExecutor(15) as threads, locked(site, "tables_table") as held_up:
        for _ in range(15):
            threads.submit(site.get, "/")
        wait_until(lambda: held_up() >= 14, "the pool to fill")
    site.postgres.stop()
    wait_until(lambda: site.web.log[logged:], "the web process to notice")
    site.postgres.start()

    with ThreadPoolExecutor(2) as threads:
        assert [status for status, _text in threads.map(site.get, ["/"] * 10)] == [200] * 10


def test_games_survive_every_socket_dropping_at_once(site, games):
    get_under_way(games)
    for game in games:
        game.drop()

    finish_unharmed(site, *games)
    assert all(player.connections > 1 for game in games for player in game.players)


@contextmanager
def second_web_and_worker(site):
    """Gives them, and a balancer in front of both web processes."""
    port = free_port()
    web = site.daphne("second-web", port)
    worker = site.celery("second-worker", "worker", "--concurrency", "1", "--hostname", "second")
    with running(web, worker), network_to(site, [port]) as balancer:
        wait_for_both_workers(site)
        yield web, worker, balancer


def wait_for_both_workers(site):
    wait_until(lambda: site.backstage.workers_answering() == 2, "both workers to answer", 2 * PATIENCE)


def test_two_web_processes_and_two_workers_restart_in_turn_under_games_and_a_tournament(site, visitors, start_game):
    with second_web_and_worker(site) as (second_web, second_worker, balancer), ExitStack() as rounds:
        tournament, (ann, *others) = site.backstage.open_tournament()
        visitors.outage_expected = True
        cookie = {"name": "sessionid", "value": ann, "url": balancer.url}
        page = visitors.arrive(balancer, storage_state={"cookies": [cookie]}, reduced_motion="reduce")
        loaded = []
        page.on("load", lambda: loaded.append(table_id(page)))

        def called_to(round_):
            table = wait_until(lambda: site.backstage.table_of_round(tournament, round_), f"round {round_}")
            page.wait_for_url(f"**/tables/{table}/")
            return rounds.enter_context(Game(table, others, [balancer.port], pause_at=0))

        def play(games, until):
            for game in games:
                game.play_on(until)
            wait_until(lambda: page.evaluate(TAP_UNTIL, until), f"the page to reach turn {until}")

        site.backstage.start_tournament(tournament)
        rated = [start_game(seats, 0, [balancer.port]) for seats in (EVERY_SEAT, PARTNERS)]
        first = called_to(1)
        games = [*rated, first]
        for turn, process in (0, site.web), (12, site.worker), (24, second_worker), (36, second_web):
            play(games, turn + 4)
            for game in games:
                game.play_on(turn + 12)
            assert process.stop() == 0  # with moves in flight
            play(games, turn + 12)  # on the other one alone
            for game in games:
                game.wait_for_turn(turn + 12)
            expect(page.locator("#offline")).to_be_hidden()
            process.start()
            wait_for_both_workers(site)

        first.play_on()
        play_until([page], lambda seen: seen.over or not seen.hand)
        second = called_to(2)
        second.play_on()
        play_to_the_end([page])
        finish_unharmed(site, *rated)
        wait_until(lambda: site.backstage.has_a_champion(tournament), "the tournament to end")

        assert loaded == [first.id, second.id]
        assert all(player.connections > 1 for game in games for player in game.players)
        for game in first, second:
            game.wait_for_result()
            outcome = site.backstage.outcome(game.id)
            moves = outcome["moves"]
            assert [len(made) for made in moves] == [14] * 3  # a bid and every card, from Ann's page too
            assert [player.accepted for player in game.players if player.accepted not in moves] == []
            assert (outcome["ending"], outcome["moves_by_the_clock"], outcome["seats_lost"]) == ("max-hands", 0, 0)
        assert site.backstage.audit(first.id, second.id) == "2 checked, 0 wrong, 0 with a broken log"
        page.close()


def test_production_will_not_start_without_a_secret_key_and_host_names(site, tmp_path):
    careless = Site(tmp_path, {name: site.env[name] for name in ("DATABASE_URL", "REDIS_URL")})
    processes = (
        careless.daphne("web", careless.port),
        careless.celery("worker", "worker"),
        careless.celery("beat", "beat"),
    )
    with ExitStack() as stack:
        for process in processes:
            stack.callback(process.kill)
            process.spawn()
        for process in processes:
            assert process.child.wait(2 * PATIENCE) != 0, process.name
            assert "Set SECRET_KEY" in process.log
            assert "Set ALLOWED_HOSTS" in process.log
            assert "Traceback" not in process.log


def test_each_process_stops_cleanly_when_asked_during_games(site, games):
    get_under_way(games)
    assert [process.stop() for process in (site.web, site.worker, site.beat)] == [0, 0, 0]

    for game in games:
        for player, logged in zip(game.players, site.backstage.outcome(game.id)["moves"], strict=True):
            assert logged in (player.accepted, [*player.accepted, player.choice])  # its last may have gone unanswered
    assert site.backstage.audit(*(game.id for game in games)) == "2 checked, 0 wrong, 0 with a broken log"
