import asyncio

from games.live.consumer import TRY_AGAIN
from spadesite.middleware import crowds
from spadesite.middleware.crowds import AT_ONCE, SOCKETS_AT_ONCE, SocketsTakeTurns, TakeTurns


def most_at_once(paths, fails=False, line=TakeTurns):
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
        site = line(application)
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


def test_sockets_are_opened_a_few_at_a_time_however_long_they_then_stay():
    assert most_at_once(["/ws/tables/abc"] * 3 * SOCKETS_AT_ONCE, line=SocketsTakeTurns) == SOCKETS_AT_ONCE


def answers_to(site, scopes):
    """Of the last, while the others are still being served."""
    sent = []

    async def send(message):
        sent.append(message)

    async def ask():
        *others, last = (asyncio.create_task(site(scope, lambda: asyncio.sleep(0), send)) for scope in scopes)
        await last
        assert not any(other.done() for other in others)

    asyncio.run(ask())
    return sent


async def never_answers(scope, receive, send):
    await asyncio.Event().wait()


def test_a_socket_that_has_waited_too_long_is_told_to_try_again(monkeypatch):
    monkeypatch.setattr(crowds, "SOCKETS_PATIENCE", 0)
    sent = answers_to(SocketsTakeTurns(never_answers), [{}] * (SOCKETS_AT_ONCE + 1))
    assert sent == [{"type": "websocket.accept"}, {"type": "websocket.close", "code": TRY_AGAIN}]


def test_a_page_that_asks_whether_the_site_is_up_waits_for_nothing():
    scopes = [{"method": "GET", "path": "/tables/abc/"}] * AT_ONCE + [{"method": "HEAD", "path": "/up"}]
    assert answers_to(TakeTurns(never_answers), scopes)[0]["status"] == 204
