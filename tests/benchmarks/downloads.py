"""Measure the two downloads on a real site of its own: python -m tests.benchmarks.downloads

Bots play a few classic games, and one member's history is rated copies of those. Each download is the first of a new
web process, whose peak memory is read from Linux's /proc. Each line is JSON.
"""

import json
import re
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import MAX_WBITS, decompressobj

import psutil
from websockets.sync.client import connect

from tests.stack.harness.sites import MODES
from tests.stack.harness.waiting import wait_until

DOWNLOADS = {"data": "/settings/data/", "games": "/games/mine.jsonl"}

_FILL = """
from django.db import connection, transaction
from games.engine.rules import Rules
from games.tables.models import new_table_id
from games.tables.play.opening import open_table
from games.tables.state import Occupant, Person
from leagues.ratings.models import LedgerEntry, RatedGame
from spadesite.ops.demo import Demo
from tests.games.tables.builders import client_for, member, session_cookie

with transaction.atomic(), connection.cursor() as cursor:
    owner, *others = [member(f"P{games}-{{seat}}") for seat in range(4)]
    demo, bots = Demo(), [Occupant(bot="medium")] * 4
    originals = [open_table(Rules(), bots, None).id for _ in range(20)]
    for table_id in originals:
        demo.play(table_id)
    columns = ", ".join(f'"{{it.column}}"' for it in Move._meta.fields if it.name not in ("id", "table"))
    copy_log = f"INSERT INTO tables_move (table_id, {{columns}}) SELECT %s, {{columns}} FROM tables_move"
    skills = dict(rating_before=1500, rating_after=1510, doubt_before=90, doubt_after=89)
    for number in range({games}):
        table = Table.objects.get(pk=originals[number % 20])
        original, table.pk = table.pk, new_table_id()
        table.save(force_insert=True)
        Seat.objects.bulk_create(Seat(table=table, number=n, player=it) for n, it in enumerate([owner, *others]))
        cursor.execute(copy_log + " WHERE table_id = %s", [table.pk, original])
        game = RatedGame.objects.create(table=table, pool="people", pending=False)
        LedgerEntry.objects.create(game=game, player=owner, seat=0, side=0, outcome="win", **skills)
    cursor.execute("ANALYZE")
result = session_cookie(client_for(owner))
"""
_OPEN_A_TABLE_OF_BOTS = """
from games.engine.rules import Rules
from games.tables.play.opening import open_table
from games.tables.state import Occupant
result = open_table(Rules(target=10_000), [Occupant(bot="medium")] * 4, None).id
"""


def download(site, path, cookie):
    """As a browser asks for it. Returns the seconds to the file's first byte, and its size."""
    started, first_byte, size, unzip = time.perf_counter(), None, 0, decompressobj(16 + MAX_WBITS)
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=300)) as connection:
        connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
        response = connection.getresponse()
        assert response.status == 200, response.status
        while part := response.read1():
            size += len(unzip.decompress(part))
            first_byte = first_byte or (size and time.perf_counter() - started)
    assert unzip.eof
    return first_byte, size


def cpu_seconds(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def measure(site, path, cookie):
    site.web.stop()
    site.web.start()
    site.get("/settings/", Cookie=cookie)  # loads what any page needs
    pid = site.web.child.pid
    cpu, memory, started = cpu_seconds(pid), peak_megabytes(pid), time.perf_counter()
    first_byte, size = download(site, path, cookie)
    return {
        "file_mb": round(size / 2**20, 1),
        "first_byte_s": round(first_byte, 2),
        "whole_s": round(time.perf_counter() - started, 2),
        "cpu_s": round(cpu_seconds(pid) - cpu, 2),
        "added_mb": round(peak_megabytes(pid) - memory),
    }


def delays_beside(site, cookie, downloads):
    """During that many downloads at once: the loop's answers to pings, and the turns of bots that never pause."""
    table_id = site.python(_OPEN_A_TABLE_OF_BOTS)
    moves, pings = f"Move.objects.filter(table='{table_id}', kind='action')", []
    wait_until(lambda: site.python(f"result = {moves}.exists()"), "the bots to start")
    with (
        connect(f"ws://127.0.0.1:{site.port}/ws/lobby", origin=site.url, proxy=None, max_queue=None) as socket,
        ThreadPoolExecutor(1 + downloads) as threads,
    ):
        since = time.time()
        running = [threads.submit(download, site, DOWNLOADS["data"], cookie) for _ in range(downloads)]
        running = running or [threads.submit(time.sleep, 5)]
        while wait(running, timeout=0.02).not_done:
            socket.ping().wait(60)
            pings.append(socket.latency)
        until = time.time()
    for each in running:
        each.result()
    times = site.python(f"""
        from games.tables.play.ending import adjudicate
        adjudicate('{table_id}')
        result = [at.timestamp() for at in {moves}.values_list('at', flat=True)]
    """)
    turns = [later - earlier for earlier, later in pairwise(times) if since < later and earlier < until]
    return {"whole_s": round(until - since, 1), "ping_ms": spread(pings), "bot_turn_ms": spread(turns)}


def spread(seconds):
    ranked = sorted(seconds)
    shares = {"median": 0.5, "p99": 0.99}
    return {name: round(1000 * ranked[int(share * len(ranked))], 1) for name, share in shares.items()}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--mode", choices=MODES, default="embedded")
    parser.add_argument("--at-once", type=int, nargs="*", default=[0, 1, 4])
    options = parser.parse_args()
    with TemporaryDirectory() as folder, MODES[options.mode](Path(folder)) as site:
        for games in options.games:
            cookie = site.python(_FILL.format(games=games))
            for name, path in DOWNLOADS.items():
                print(json.dumps({"games": games, "download": name, **measure(site, path, cookie)}), flush=True)
        for downloads in options.at_once:
            print(json.dumps({"downloads_at_once": downloads, **delays_beside(site, cookie, downloads)}), flush=True)


if __name__ == "__main__":
    main()
