"""A full tournament's rounds begin, with everyone connected, beside other games. docs/performance.md has the method."""

import asyncio
import json
import os
import tempfile
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import uniform
from time import time

import psutil

from tests.benchmarks.load.drivers import Game, percentile
from tests.benchmarks.tournament.crowd import PATIENCE, Entrant, play_on
from tests.stack.harness.console import console
from tests.stack.harness.sites import production_site

_ROUNDS = {"single": 1, "swiss": 2, "mixer": 2}  # after the first, these two need a matching
_CALM = 10  # seconds before each round, for comparison
_OTHER_TABLES = 3  # of people, and as many of one person and three experts
_THINK = 0.5  # seconds
_ENV = {"SPADES_PACE": "1", "SPADES_LIMITS": "sockets-address=1000000,connections-address=1000000/minute"}


def spread(samples, since, until):
    """In ms, of the waits that overlap that time."""
    waits = [wait for ended, wait in samples if since <= ended and ended - wait <= until]
    return {"count": len(waits)} | ({"p50": percentile(waits, 50), "max": percentile(waits, 100)} if waits else {})


async def gather_on_the_page(crowd, tournament_id):
    door = asyncio.Semaphore(8)

    async def come(entrant):
        async with door:
            await entrant.visit(f"/tournaments/{tournament_id}/")

    await asyncio.gather(*map(come, crowd))


async def begin_round(backstage, crowd, tournament_id, number):
    """The first is due at the start. A later one is due when the last game before it ends."""
    if number > 1:
        await asyncio.to_thread(backstage.end_games, tournament_id, 1)
    await gather_on_the_page(crowd, tournament_id)
    arrivals = asyncio.gather(*(entrant.follow_summons() for entrant in crowd))
    if number > 1:
        await asyncio.sleep(_CALM)
        due = await asyncio.to_thread(backstage.end_games, tournament_id, 0)
    else:
        wait = _CALM + uniform(0, 6)  # or it would always fall at the same point between two sweeps
        due = await asyncio.to_thread(backstage.start_in, tournament_id, wait)
        await asyncio.sleep(due - time())
    dealt = await asyncio.to_thread(backstage.when_dealt, tournament_id, number, len(crowd) // 4)
    summoned, seated = map(max, zip(*await arrivals, strict=True))
    return due, {"dealt_s": dealt, "summoned_s": summoned, "seated_s": seated}


async def measure(site, calls, format_, pairs):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * pairs + 1))  # all load a page at once
    backstage = calls.within("tests.benchmarks.tournament.backstage")
    tables = calls.within("tests.benchmarks.load.tables")
    tournament_id, cookies = backstage.fill(format_, pairs)
    others = tables.fill(_OTHER_TABLES, False) + tables.fill(_OTHER_TABLES, True, "b")
    crowd, games, delays = [Entrant(site, it) for it in cookies], [Game([site.port], it) for it in others], []
    for game in games:
        await game.open()
    playing = [asyncio.create_task(play_on(game, _THINK, delays)) for game in games]
    for number in range(1, _ROUNDS[format_] + 1):
        async with asyncio.timeout(2 * PATIENCE):
            due, moments = await begin_round(backstage, crowd, tournament_id, number)
        await asyncio.sleep(3)  # for the moves that were held up
        for task in filter(asyncio.Task.done, playing):
            task.result()  # a game elsewhere has lost its socket
        lags = await asyncio.to_thread(tables.timed_bot_lags, [table["id"] for table in others])
        result = {"format": format_, "round": number, "tables": pairs // 2}
        result |= {name: round(moment - due, 2) for name, moment in moments.items()}
        result["failed_loads_so_far"] = sum(entrant.failures for entrant in crowd)
        for name, samples in ("move_ms", delays), ("bot_lag_ms", lags):
            before, during = spread(samples, due - _CALM, due), spread(samples, due, moments["seated_s"])
            result[name] = {"before": before, "during": during}
        print(json.dumps(result | {"load_average": round(os.getloadavg()[0], 1)}), flush=True)
    for task in playing:
        task.cancel()
    await asyncio.gather(*(entrant.leave() for entrant in crowd), *(game.close() for game in games))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=128, choices=(4, 8, 16, 32, 64, 128))
    parser.add_argument("--formats", nargs="+", default=list(_ROUNDS), choices=list(_ROUNDS))
    options = parser.parse_args()
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)
    for format_ in options.formats:  # each on a site of its own, or the last one's tables would play on
        with tempfile.TemporaryDirectory() as folder, production_site(Path(folder), **_ENV) as site:
            site.python("from games.bots.levels import prepare\nprepare('expert')")
            with console(site) as calls:
                asyncio.run(measure(site, calls, format_, options.pairs))


main()
