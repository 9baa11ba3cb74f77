import asyncio

from spadesite.middleware import crowds
from spadesite.middleware.crowds import AT_ONCE, TakeTurns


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
