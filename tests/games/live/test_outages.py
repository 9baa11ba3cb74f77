"""What piles up in a long outage. tests/stack/ops/test_faults.py has the outages themselves, which are brief."""

import asyncio
from threading import Event

import pytest
from django.db import OperationalError
from psycopg_pool import PoolTimeout
from redis import RedisError

from games.live.database import in_database
from games.live.layer import RedisLayer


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
