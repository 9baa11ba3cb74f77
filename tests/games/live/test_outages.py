"""What counts as an outage, and what piles up in a long one. tests/stack/ops/test_faults.py has real ones."""

import asyncio
import sqlite3
from contextlib import closing
from threading import Event
from types import SimpleNamespace
from unittest.mock import Mock

import psycopg
import pytest
from django.db import OperationalError, connection, transaction
from django.db.utils import DatabaseErrorWrapper
from django.test import Client
from psycopg_pool import PoolTimeout
from redis import RedisError

from games.live.database import in_database
from games.live.layer import RedisLayer
from games.live.outages import is_outage
from spadesite.ops.logs import BriefOutages
from tests.games.tables.builders import guests, table_of
from tests.games.tables.sockets import PATIENCE


def test_a_socket_that_is_turned_away_while_redis_is_down_leaves_nothing_behind(dead_redis_url):
    async def knock():
        layer = RedisLayer(hosts=[dead_redis_url])
        with pytest.raises(RedisError):
            await layer.new_channel()
        return layer.channels

    assert asyncio.run(knock()) == {}


def test_sockets_do_not_take_turns_at_waiting_for_a_database_that_is_down():
    all_asked, waits = Event(), []

    def wait_in_vain():
        waits.append(all_asked.wait(30))
        raise OperationalError from PoolTimeout()

    async def ask():
        asked = asyncio.gather(*(in_database(wait_in_vain) for _ in range(100)), return_exceptions=True)
        asyncio.get_running_loop().call_soon(all_asked.set)
        return await asked, await in_database(lambda: "back")

    errors, afterwards = asyncio.run(ask())
    assert all(isinstance(error, OperationalError) for error in errors)
    assert len(waits) <= 4  # one a thread
    assert afterwards == "back"


def fault_in_a_query():
    """A real one, which the database calls an `OperationalError`."""
    too_many_columns = "SELECT " + ", ".join(["1"] * 3000)
    with pytest.raises(OperationalError) as raised, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(too_many_columns)
    return raised.value


@pytest.mark.django_db
@pytest.mark.parametrize("url", ["/", "/api/v1/leagues"])
def test_a_fault_in_a_query_is_no_outage_and_is_logged_with_its_traceback(url, caplog):
    error = fault_in_a_query()

    def fail(*query):
        raise error

    with connection.execute_wrapper(fail):
        assert Client(raise_request_exception=False).get(url).status_code == 500
    (record,) = (record for record in caplog.records if record.name == "django.request")
    assert BriefOutages().filter(record)
    assert record.exc_info[1] is error


def test_a_socket_does_not_pass_a_fault_in_a_query_off_as_an_outage(sockets, monkeypatch):
    error = fault_in_a_query()
    ann, *_ = players = guests()
    page = sockets.at(table_of(*players), ann)
    monkeypatch.setattr("games.tables.storage.store._commit", Mock(side_effect=error))
    page.click("look")
    sockets.opened.remove(page)  # it dies, so there is nothing to close
    with pytest.raises(OperationalError):
        page.run(page.communicator.wait(PATIENCE))


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        *((state, True) for state in ("08006", "53100", "53300", "57P01", "57P03")),
        *((state, False) for state in ("40P01", "40001", "54011", "55P03", "57014")),
    ],
)
def test_postgresql_says_by_its_error_code_whether_it_is_out_of_reach(state, expected):
    with pytest.raises(OperationalError) as raised:
        raise OperationalError from psycopg.errors.lookup(state)()
    assert is_outage(raised.value) is expected


def test_a_server_that_does_not_answer_and_a_file_that_is_locked_are_outages(dead_redis_url, tmp_path):
    with pytest.raises(psycopg.OperationalError) as refused:
        psycopg.connect(dead_redis_url.replace("redis", "postgres"))
    with closing(sqlite3.connect(tmp_path / "db")) as one, closing(sqlite3.connect(tmp_path / "db", 0)) as other:
        one.execute("BEGIN EXCLUSIVE")
        with pytest.raises(OperationalError) as locked, DatabaseErrorWrapper(SimpleNamespace(Database=sqlite3)):
            other.execute("BEGIN EXCLUSIVE")
    assert is_outage(refused.value)
    assert is_outage(locked.value)
