import asyncio
from types import SimpleNamespace

import pytest

from games.live.consumer import TRY_AGAIN
from spadesite.middleware import crowds
from spadesite.middleware.crowds import AT_ONCE, SOCKETS_AT_ONCE, SocketsTakeTurns, TakeTurns


def most_at_once(paths, fails=False):
    """How many pages are being made together. No reader takes theirs until all have been made."""
    making, counts, all_made = set(), [], asyncio.Event()

    async def application(scope, receive, send):
        making.add(task := asyncio.current_task())
        counts.append(len(making))
        for _step in range(5):
            await asyncio.sleep(0)
        making.remove(task)
        if len(counts) == len(paths):
            all_made.set()
        if fails:
            raise ValueError
        await send({"type": "http.response.start"})

    async def ask():
        site = TakeTurns(application)
        requests = (site({"method": "GET", "path": path}, None, lambda message: all_made.wait()) for path in paths)
        async with asyncio.timeout(5):
            await asyncio.gather(*requests, return_exceptions=fails)

    asyncio.run(ask())
    assert len(counts) == len(paths)
    return max(counts)


def test_a_crowd_is_served_a_few_at_a_time_however_slowly_it_reads():
    assert most_at_once(["/tables/abc/", "/tournaments/abc/"] * 10) == AT_ONCE


def test_a_page_that_fails_gives_up_its_place():
    assert most_at_once(["/tables/abc/"] * 10, fails=True) == AT_ONCE


def test_other_pages_do_not_wait():
    assert most_at_once(["/", "/api/v1/tables/abc/", "/tournaments/abc/host/"] * 3) == 9


def test_nobody_waits_for_ever(monkeypatch):
    monkeypatch.setattr(crowds, "PATIENCE", 0)
    assert most_at_once(["/tables/abc/"] * 10) == 10


def test_a_page_that_asks_whether_the_site_is_up_does_not_reach_django():
    sent = asyncio.Queue()
    asyncio.run(TakeTurns(None)({"method": "HEAD", "path": "/up"}, None, sent.put))
    assert sent.get_nowait()["status"] == 204


ACCEPT, HELLO = {"type": "websocket.accept"}, {"type": "websocket.send", "text": "hello"}
TURNED_AWAY = {"type": "websocket.close", "code": TRY_AGAIN}


class Crowd:
    """Its sockets are slow to open until `ready` is set, and then stay open."""

    def __init__(self):
        self.site, self.ready, self.opening = SocketsTakeTurns(self.application), asyncio.Event(), 0
        self.ahead = [self.connect() for _ in range(SOCKETS_AT_ONCE)]

    async def application(self, scope, receive, send):
        assert await receive() == {"type": "websocket.connect"}
        self.opening += 1
        await self.ready.wait()
        await send(ACCEPT)
        await send(HELLO)
        await send(await receive())
        await asyncio.Event().wait()

    def connect(self):
        socket = SimpleNamespace(says=asyncio.Queue(), hears=asyncio.Queue())
        socket.says.put_nowait({"type": "websocket.connect"})
        socket.task = asyncio.create_task(self.site({}, socket.says.get, socket.hears.put))
        return socket


def in_a_crowd(story):
    async def tell():
        async with asyncio.timeout(5):
            await story(Crowd())

    asyncio.run(tell())


def test_a_socket_in_a_crowd_is_accepted_once_and_then_served_in_its_turn():
    async def story(crowd):
        waiting = [crowd.connect() for _ in range(2 * SOCKETS_AT_ONCE)]
        assert [await socket.hears.get() for socket in waiting] == [ACCEPT] * len(waiting)
        assert crowd.opening == SOCKETS_AT_ONCE
        crowd.ready.set()
        for socket in waiting:
            assert await socket.hears.get() == HELLO
            socket.says.put_nowait({"type": "echo"})
            assert await socket.hears.get() == {"type": "echo"}

    in_a_crowd(story)


@pytest.mark.parametrize("word", ["websocket.disconnect", "websocket.receive", None])
def test_a_socket_that_leaves_speaks_or_waits_too_long_is_turned_away_and_keeps_no_place(word, monkeypatch):
    monkeypatch.setattr(crowds, "SOCKETS_PATIENCE", 60 if word else 0)

    async def story(crowd):
        for socket in [crowd.connect() for _ in range(SOCKETS_AT_ONCE)]:
            if word:
                socket.says.put_nowait({"type": word})
            assert [await socket.hears.get(), await socket.hears.get()] == [ACCEPT, TURNED_AWAY]
        crowd.ready.set()
        for socket in crowd.ahead:
            await socket.hears.get()
        last = crowd.connect()
        assert [await last.hears.get(), await last.hears.get()] == [ACCEPT, HELLO]
        assert crowd.opening == SOCKETS_AT_ONCE + 1

    in_a_crowd(story)
