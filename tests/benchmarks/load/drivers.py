"""The players. Each table's moves are due on a fixed beat, whether or not the server has kept up."""

import asyncio
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random, uniform
from time import perf_counter
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

LOST_AFTER = 10  # seconds
_LONGEST_PAUSE, _QUICK_ANSWER, _HANDSHAKE = 4, 1.5, 8  # seconds, as in static/js/socket.js
_MOST_TRIES = 12
_TURN = re.compile(r'name="turn" value="(\d+)"')
_ACTION = re.compile(r'name="action" value="(bid [23]|play \w\w)"|name="action" value="(bid \d)"')


def socket_path(table_id):
    return f"/ws/tables/{table_id}?seated=yes"


def percentile(seconds, share):
    return round(1000 * sorted(seconds)[min(len(seconds) - 1, len(seconds) * share // 100)], 1)


@dataclass
class Run:
    delays: list = field(default_factory=list)
    sent: int = 0
    lost: int = 0
    cpu_ms: float = 0
    kilobytes: float = 0

    @property
    def moves(self):
        return len(self.delays)

    def percentile(self, share):
        return percentile(self.delays, share)

    def figures(self):
        cpu = round(self.cpu_ms / self.moves, 2)
        return {
            "moves": self.moves,
            "cpu_ms_per_move": cpu,
            "p50_ms": self.percentile(50),
            "p99_ms": self.percentile(99),
        }


class Room:
    """Some sockets, and the turn that each has been shown."""

    def __init__(self, addresses):
        self.addresses = addresses
        self.turns = [-1] * len(addresses)
        self.sockets, self.readers = {}, {}

    async def open(self):
        self.heard = asyncio.Event()
        for seat in range(len(self.addresses)):
            await self._connect(seat)

    async def _connect(self, seat, timeout=60):
        url, headers = self.addresses[seat]
        socket = await connect(url, additional_headers=headers, ping_interval=None, proxy=None, open_timeout=timeout)
        self.sockets[seat], self.readers[seat] = socket, asyncio.create_task(self._read(seat, socket))

    async def close(self):
        await asyncio.gather(*(socket.close() for socket in self.sockets.values()))
        await asyncio.gather(*self.readers.values(), return_exceptions=True)

    async def _read(self, seat, socket):
        asyncio.current_task().add_done_callback(lambda _task: self.heard.set())
        with suppress(ConnectionClosed):
            async for message in socket:
                self.hear(seat, message)
                self.heard.set()

    async def until(self, condition):
        while not (value := condition()):
            self.heard.clear()
            await self.heard.wait()
        return value

    async def move(self, run, due):
        seat, turn, message = await self.until(self.next_move)
        run.sent += 1
        await self.sockets[seat].send(message)
        await self.until(lambda: min(self.turns) > turn)
        run.delays.append(perf_counter() - due)

    async def play(self, run, first, last, every):
        for beat in range(int((last - first) / every) + 1):
            due = first + beat * every
            await asyncio.sleep(due - perf_counter())
            async with asyncio.timeout(max(0, due + LOST_AFTER - perf_counter())):
                await self.move(run, due)


class EchoRoom(Room):
    def __init__(self, port, number):
        super().__init__([(f"ws://127.0.0.1:{port}/room-{number}", {})] * 4)

    def hear(self, seat, message):
        self.turns[seat] = json.loads(message)["turn"] + 1

    def next_move(self):
        turn = max(0, *self.turns)
        return turn % 4, turn, json.dumps({"turn": turn, "action": "play QS"})


class Game(Room):
    """It knows only what the pages are sent, and presses the first button that it is offered."""

    def __init__(self, ports, table):
        super().__init__(
            [
                (f"ws://127.0.0.1:{ports[seat % len(ports)]}{socket_path(table['id'])}", {"Cookie": cookie})
                for seat, cookie in enumerate(table["cookies"])
            ]
        )
        self.offer = None

    def hear(self, seat, message):
        if turn := _TURN.search(message):
            self.turns[seat] = int(turn[1])
        if actions := _ACTION.findall(message):
            self.offer = seat, self.turns[seat], next((usual for usual, _other in actions if usual), actions[0][1])

    def next_move(self):
        if self.offer is None or self.offer[1] < max(self.turns):
            return None
        seat, turn, action = self.offer
        return seat, turn, json.dumps({"turn": turn, "action": action})

    async def come_back(self):
        await asyncio.gather(*map(self._come_back, range(len(self.addresses))))

    async def _come_back(self, seat):
        """Once its socket has closed, as static/js/socket.js does it, until it has been sent the table."""
        await asyncio.gather(self.readers[seat], return_exceptions=True)
        self.turns[seat], must_ask_first = -1, False
        for tries in range(_MOST_TRIES):
            await asyncio.sleep(min(_LONGEST_PAUSE, 0.25 * 2**tries) * uniform(0.5, 1))
            with suppress(OSError, InvalidHandshake):
                if not must_ask_first or await _site_answers(self.addresses[seat][0]):
                    must_ask_first = True
                    await self._connect(seat, _HANDSHAKE)
                    must_ask_first = False
                    await self.until(lambda: self.turns[seat] >= 0 or self.readers[seat].done())
            if self.turns[seat] >= 0:
                return
        raise AssertionError("A page never came back.")


class GameWithBots(Game):
    async def play(self, run, first, last, every):
        """The person thinks for `every` seconds once their turn has come."""
        await asyncio.sleep(first - perf_counter())
        while perf_counter() < last:
            async with asyncio.timeout(4 * LOST_AFTER):
                await self.move(run, perf_counter())
                await self.until(lambda: self.next_move() or perf_counter() > last)
            await asyncio.sleep(every)


async def _site_answers(url):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    writer.write(b"HEAD /up HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
    try:
        return b" 204 " in await asyncio.wait_for(reader.readline(), _QUICK_ANSWER)
    except TimeoutError:
        return True
    finally:
        writer.close()


async def until_listening(port):
    async with asyncio.timeout(60):
        while True:
            with suppress(OSError):
                return (await asyncio.open_connection("127.0.0.1", port))[1].close()
            await asyncio.sleep(0.05)


async def open_all(rooms):
    door = asyncio.Semaphore(8)

    async def enter(room):
        async with door:
            await room.open()

    await asyncio.gather(*map(enter, rooms))


async def drive(rooms, seconds, every, meter):
    run, rng = Run(), Random(1)

    async def play(room, first):
        try:
            await room.play(run, first, start + seconds, every)
        except (TimeoutError, ConnectionClosed):
            run.lost += 1

    kilobytes = meter.kilobytes()
    await open_all(rooms)
    start, cpu_ms = perf_counter() + 0.5, meter.cpu_ms()
    await asyncio.gather(*(play(room, start + rng.random() * every) for room in rooms))
    run.cpu_ms, run.kilobytes = meter.cpu_ms() - cpu_ms, meter.kilobytes() - kilobytes
    await asyncio.gather(*(room.close() for room in rooms))
    return run
