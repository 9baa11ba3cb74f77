import asyncio
import sys
from threading import current_thread

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.players.models import Player
from games.players.web import downloads
from games.players.web.downloads import Download
from tests.games.replays.games import end
from tests.games.tables.builders import client_for, member, table_of


async def read(response):
    return b"".join([block async for block in response])


@pytest.mark.django_db(transaction=True)
def test_a_download_holds_no_connection_while_its_client_reads(rf, monkeypatch):
    monkeypatch.setattr(downloads, "_BLOCK", 1)

    def pieces():
        for _ in range(3):
            yield "new " if connection.connection is None and not Player.objects.exists() else "held "

    Player.objects.exists()
    assert async_to_sync(read)(Download(rf.get("/"), pieces(), "a.txt", "text/plain")) == b"new new new "
    assert connection.connection is None


def test_asking_for_the_headers_makes_no_file(rf):
    assert Download(rf.head("/"), ["a game"], "a.txt", "text/plain").getvalue() == b""


@pytest.mark.parametrize("route", ["download-data", "download-games"])
def test_no_game_is_read_until_the_file_is(db, route):
    end(table_of(mia := member(), "easy", "easy", "easy"))
    with CaptureQueriesContext(connection) as queries:
        response = client_for(mia).get(reverse(route))
        assert not any("tables_move" in query["sql"] for query in queries)
        assert b"spades-record/1" in response.getvalue()


def test_downloads_share_one_thread_which_is_not_the_loops(rf):
    def download():
        return Download(rf.get("/"), (current_thread().name for _ in range(1)), "a.txt", "text/plain")

    async def read_three():
        return await asyncio.gather(*(read(download()) for _ in range(3)))

    assert asyncio.run(read_three()) == [b"downloads_0"] * 3


def test_other_threads_get_their_turn_sooner_only_while_a_block_is_made(rf):
    usual, intervals = sys.getswitchinterval(), (str(sys.getswitchinterval()) for _ in range(1))
    assert float(asyncio.run(read(Download(rf.get("/"), intervals, "a.txt", "text/plain")))) < usual / 10
    assert sys.getswitchinterval() == pytest.approx(usual, abs=2e-6)
