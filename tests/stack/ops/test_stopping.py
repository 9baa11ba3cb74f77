"""A process that is asked to stop does so, whatever it is in the middle of."""

import json
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.live.consumer import TRY_AGAIN
from tests.stack.harness.servers import locked
from tests.stack.harness.waiting import PATIENCE, wait_until


@pytest.fixture(params=["embedded", "production"])
def site(request, own_site):
    return own_site("embedded") if request.param == "embedded" else request.getfixturevalue("production")


@contextmanager
def asking(site, method, route, token=None, **body):
    """The request has been sent. Gives a function that waits for its answer."""
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)) as connection:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        connection.request(method, f"/api/v1/{route}", json.dumps(body) if body else None, headers)
        yield lambda: json.load(connection.getresponse())


def ask(*request, **body):
    with asking(*request, **body) as answer:
        return answer()


@contextmanager
def nothing_can_be_stored(site):
    if "DATABASE_URL" in site.env:
        with locked(site, "players_player"):
            yield
    else:
        with closing(sqlite3.connect(site.folder / "data" / "spades.sqlite3", PATIENCE)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


def test_sockets_are_told_to_come_back_a_wait_is_answered_and_a_stuck_request_is_left(site):
    token = ask(site, "POST", "guests", name="Ann")["token"]
    table = ask(site, "POST", "tables", token, seats=["me", "open", "open", "open"])
    with (
        connect(f"ws://127.0.0.1:{site.port}/ws/lobby", proxy=None) as socket,
        asking(site, "GET", f"tables/{table['id']}/wait?timeout=60", token) as waited,
    ):
        socket.recv(PATIENCE)
        ask(site, "GET", f"tables/{table['id']}", token)  # so the earlier request has arrived
        site.web.child.send_signal(signal.SIGTERM)
        assert waited()["status"] == "waiting"
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(lambda: socket.recv(PATIENCE), None))
        assert closed.value.rcvd.code == TRY_AGAIN
    assert site.web.child.wait(PATIENCE) == 0

    site.web.kill()
    site.web.start()
    with nothing_can_be_stored(site), asking(site, "POST", "guests", name="Bob"):
        assert site.get("/static/css/base.css")[0] == 200
        assert site.web.stop() == 0
    assert "Stopping without waiting any longer" in site.web.log


def test_a_request_in_flight_is_finished(production):
    site = production
    with ThreadPoolExecutor(1) as thread:
        with locked(site, "players_player") as held_up:
            answer = thread.submit(ask, site, "POST", "guests", name="Ann")
            wait_until(held_up, "the request to be under way")
            site.web.child.send_signal(signal.SIGTERM)
            wait_until(lambda: site.health()[0] is None, "the port to close")
        assert answer.result()["token"]
    assert site.web.child.wait(PATIENCE) == 0


def test_a_worker_leaves_a_task_that_is_stuck_and_no_child_behind(production):
    worker = production.worker
    logged = len(worker.log)
    with locked(production, "tables_table") as held_up:
        wait_until(lambda: held_up() >= 2, "both of its children to be held up")
        children = {pid for pid, parent in parents().items() if parent == worker.child.pid}
        assert len(children) == 2
        worker.child.send_signal(signal.SIGTERM)
        assert worker.child.wait(PATIENCE) == 0
        wait_until(lambda: children.isdisjoint(parents()), "its children to go")
    assert "Stopping without waiting any longer" in worker.log[logged:]


def parents():
    """Each process's parent, but for the dead that have yet to be collected."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_others = path.read_bytes().rpartition(b")")[2].split()
            if state != b"Z":
                found[int(path.parent.name)] = int(parent)
    return found


def test_a_second_site_in_the_same_folder_refuses_to_start(embedded):
    command = [embedded.script, "serve", "--port", "0"]
    second = subprocess.run(command, env=embedded.env, capture_output=True, text=True, timeout=PATIENCE)
    assert second.returncode == 1
    assert f"The site in {embedded.folder / 'data'} is already running" in second.stderr
    assert embedded.is_healthy()
