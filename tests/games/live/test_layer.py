"""The production channel layer, on a real Redis behind a line that can be cut."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from games.live.layer import RedisLayer
from games.live.outages import is_outage


class Line:
    def __init__(self, url):
        self.redis, self.ends, self.server, self.port, self.lag = urlsplit(url), [], None, 0, 0

    async def mend(self):
        self.server = await asyncio.start_server(self._relay, "127.0.0.1", self.port)
        self.port = self.server.sockets[0].getsockname()[1]

    def cut(self):
        self.server.close()
        while self.ends:
            self.ends.pop().close()

    async def _relay(self, reader, writer):
        await asyncio.sleep(self.lag)
        answers, questions = await asyncio.open_connection(self.redis.hostname, self.redis.port)
        self.ends += [writer, questions]
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(_copy(reader, questions), _copy(answers, writer))


async def _copy(reader, writer):
    while data := await reader.read(4096):
        writer.write(data)


def test_a_page_that_subscribes_just_as_redis_is_back_does_not_garble_the_reconnection(settings, caplog):
    if not settings.REDIS_URL:
        pytest.skip("It needs REDIS_URL.")

    async def story():
        await (line := Line(settings.REDIS_URL)).mend()
        layer = RedisLayer(hosts=[f"redis://127.0.0.1:{line.port}"], prefix=uuid4().hex)
        await layer.group_add("old", channel := await layer.new_channel())
        line.cut()
        while not caplog.records:
            await asyncio.sleep(0.01)

        line.lag = 1.2  # the receiver tries again a second after its failure, which is then in mid-handshake
        await line.mend()
        await layer.group_add("new", channel)
        line.lag = 0
        await layer.send_batch([("old", {"n": 1}), ("new", {"n": 2})])
        heard = [await layer.receive(channel) for _ in range(2)]
        await layer.flush()
        line.cut()
        return heard

    assert asyncio.run(asyncio.wait_for(story(), 30)) == [{"n": 1}, {"n": 2}]
    assert [record for record in caplog.records if record.exc_info and not is_outage(record.exc_info[1])] == []
