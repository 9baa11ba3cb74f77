"""A tournament's players, who do what their pages do, and the people at other tables."""

import asyncio
import re
from contextlib import suppress
from time import perf_counter, time

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.benchmarks.load.drivers import Run

PATIENCE = 120  # seconds
_QUIET = 5  # seconds before a page pings, as in static/js/socket.js
_CHIME = 0.9  # seconds before it follows a summons, as in static/js/summons.js
_RETRY_AFTER = 5  # seconds, as a 503 asks
_SOCKET = re.compile(r'ws-connect="([^"]*)"')
_SUMMONS = re.compile(r'href="(/tables/[^"]*)" data-summons')


class Entrant:
    """One tab. It loads a page, without its static files, and opens the sockets that the page names."""

    def __init__(self, site, cookie):
        self.site, self.cookie = site, cookie
        self.sockets, self.readers = [], []
        self.tables, self.summonses = set(), asyncio.Queue()
        self.failures = 0

    async def visit(self, path):
        """Returns the first message of the page's own socket, which it names last. It tries again if turned away."""
        while True:
            await self.leave()
            with suppress(WebSocketException, TimeoutError):
                if first := await self._load(path):
                    return first
            self.failures += 1
            await asyncio.sleep(_RETRY_AFTER)

    async def _load(self, path):
        status, html = await asyncio.to_thread(self.site.get, path, Cookie=self.cookie)
        if status == 503:
            return None
        assert status == 200, f"{path} answered {status}."
        for address in _SOCKET.findall(html):
            url, headers = f"ws://127.0.0.1:{self.site.port}{address}", {"Cookie": self.cookie}
            options = {"ping_interval": None, "proxy": None, "open_timeout": PATIENCE, "max_size": None}
            self.sockets.append(await connect(url, additional_headers=headers, **options))
        first = await self.sockets[-1].recv()
        self.readers = [asyncio.create_task(self._read(socket)) for socket in self.sockets]
        return first

    async def follow_summons(self):
        """Returns when it was summoned, and when its socket had shown it the table."""
        path, summoned = await self.summonses.get()
        await asyncio.sleep(_CHIME)
        assert 'name="turn"' in await self.visit(path), f"The socket of {path} did not send the table."
        return summoned, time()

    async def leave(self):
        for reader in self.readers:
            reader.cancel()
        await asyncio.gather(*(socket.close() for socket in self.sockets))
        self.sockets, self.readers = [], []

    async def _read(self, socket):
        while True:
            try:
                async with asyncio.timeout(_QUIET):
                    message = await socket.recv()
            except TimeoutError:
                await socket.send("ping")
                continue
            for path in set(_SUMMONS.findall(message)) - self.tables:
                self.tables.add(path)
                self.summonses.put_nowait((path, time()))


async def play_on(game, think, delays):
    """Until it is cancelled. `delays` gets when each move was answered, and how long that took."""
    while True:
        await game.until(game.next_move)
        await asyncio.sleep(think)
        await game.move(run := Run(), perf_counter())
        delays.append((time(), *run.delays))
