"""What lets one process serve many sockets without stopping for any."""

import asyncio
from threading import Event

import pytest

from games.live.database import Together
from games.live.periodic import PeriodicCheck


def test_those_who_ask_during_a_run_share_the_next_and_never_get_its_older_answer():
    runs, begun, may_end = [], Event(), Event()

    def work(keys):
        runs.append(keys)
        begun.set()
        assert may_end.wait(5)
        return dict.fromkeys(keys - {"unknown"}, len(runs))

    async def ask():
        together = Together(work)
        first = asyncio.create_task(together("a"))
        await asyncio.to_thread(begun.wait, 5)
        leaver, *later = (asyncio.create_task(together(key)) for key in ("c", "a", "b", "b", "unknown"))
        await asyncio.sleep(0)
        leaver.cancel()
        may_end.set()
        return await asyncio.gather(first, *later)

    assert asyncio.run(ask()) == [1, 2, 2, 2, None]
    assert runs == [{"a"}, {"a", "b", "c", "unknown"}]


def test_a_run_that_fails_does_not_spoil_the_next():
    together = Together(lambda keys: {key: 1 / key for key in keys})

    async def ask():
        with pytest.raises(ZeroDivisionError):
            await together(0)
        return await together(4)

    assert asyncio.run(ask()) == 0.25


def test_a_crowd_is_checked_in_parts_each_socket_once_and_with_its_table():
    parts, done = [], asyncio.Event()

    async def note(sockets):
        parts.append(sockets)
        if sum(map(len, parts)) >= 1000:
            done.set()

    async def run():
        check = PeriodicCheck(0.01, note, part_by=lambda socket: socket // 4)
        for socket in range(1000):
            check.add(socket)
        await done.wait()

    asyncio.run(run())
    assert sorted(socket for part in parts for socket in part) == list(range(1000))
    assert max(map(len, parts)) <= 200
    assert sum(len({socket // 4 for socket in part}) for part in parts) == 250
