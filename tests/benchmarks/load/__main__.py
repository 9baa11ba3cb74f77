"""Real games over signed-in websockets, on the production processes. docs/performance.md has the method."""

import asyncio
import json
import os
import secrets
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

import psutil
from redis import Redis

from tests.benchmarks.load import drivers
from tests.stack.harness.processes import free_port
from tests.stack.harness.sites import production_site, running

_WARM_UP_TABLES = 4


class Meter:
    """The CPU time and the memory of a process and its children."""

    def __init__(self, *processes):
        roots = [psutil.Process(process.child.pid) for process in processes]
        self.processes = [*roots, *(child for root in roots for child in root.children(recursive=True))]

    def cpu_ms(self):
        return 1000 * sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def kilobytes(self):
        return sum(process.memory_info().rss for process in self.processes) / 1024


def say(text):
    print(text, file=sys.stderr, flush=True)


def open_tables(site, count, bots=False):
    return site.python(f"from tests.benchmarks.load.tables import fill\nresult = fill({count}, {bots})")


def logged(site, function, tables):
    ids = [table["id"] for table in tables]
    return site.python(f"from tests.benchmarks.load.tables import {function}\nresult = {function}({ids})")


def baseline(site, options):
    port = free_port()
    echo = site.daphne("echo", port, "tests.benchmarks.load.echo:application")
    with running(echo):
        rooms = [drivers.EchoRoom(port, number) for number in range(options.players // 4)]
        run = asyncio.run(drivers.drive(rooms, options.seconds, options.every, Meter(echo)))
    return {"echo_cpu_ms_per_move": round(run.cpu_ms / run.moves, 2), "echo_p99_ms": run.percentile(99)}


def people(site, options):
    extra = [(port, site.daphne(f"web-{port}", port)) for port in (free_port() for _ in range(options.daphnes - 1))]
    ports, webs = [site.port, *(port for port, _web in extra)], [web for _port, web in extra]
    with running(*webs):
        tables, meter = open_tables(site, options.players // 4 + _WARM_UP_TABLES), Meter(site.web, *webs)
        games = [drivers.Game(ports, table) for table in tables]
        asyncio.run(
            drivers.drive(games[:_WARM_UP_TABLES], 2, 0.05, meter)
        )  # imports and templates are no socket's cost
        run = asyncio.run(drivers.drive(games[_WARM_UP_TABLES:], options.seconds, options.every, meter))
    unlogged = run.sent - logged(site, "moves_by_people", tables[_WARM_UP_TABLES:])
    return run.figures() | {
        "lost": max(run.lost, abs(unlogged)),
        "kb_per_socket": round(run.kilobytes / options.players, 1),
    }


def with_bots(site, options):
    tables, workers = open_tables(site, options.bot_tables, bots=True), Meter(site.worker)
    games = [drivers.GameWithBots([site.port], table) for table in tables]
    run = asyncio.run(drivers.drive(games, options.seconds, options.every, workers))
    lags = logged(site, "bot_lags", tables)
    return {
        "bot_tables": options.bot_tables,
        "bot_moves": len(lags),
        "worker_cpu_ms_per_bot_move": round(run.cpu_ms / len(lags), 1),
        "bot_lag_p50_ms": drivers.percentile(lags, 50),
        "bot_lag_p99_ms": drivers.percentile(lags, 99),
        "p50_ms": run.percentile(50),
        "p99_ms": run.percentile(99),
        "lost": run.lost,
    }


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=60, help="of play, and as many again for the baseline")
    parser.add_argument("--every", type=float, default=2.0, help="seconds between a table's moves")
    parser.add_argument("--daphnes", type=int, default=1, help="web processes; each table is spread over them all")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--bot-tables", type=int, default=0, help="instead: tables of one person and three experts")
    options = parser.parse_args()
    if options.players < 4 or options.players % 4:
        parser.error("--players must be a multiple of four")
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)

    prefix, redis_url = f"bench-{secrets.token_hex(4)}", os.environ.get("REDIS_URL")
    env = {
        "SPADES_REDIS_PREFIX": prefix,
        "SPADES_LIMITS": "sockets-address=1000000,connections-address=1000000/minute",  # all from one address
        "SPADES_PACE": "1" if options.bot_tables else "0",  # people's tables deal the next hand at once
    }
    try:
        with tempfile.TemporaryDirectory() as folder, production_site(Path(folder), redis_url=redis_url, **env) as site:
            if options.bot_tables:
                say("Compiling the bots' kernel, if need be, and playing")
                site.python("from games.bots.levels import prepare\nprepare('expert')")
                result = with_bots(site, options)
            else:
                say(f"Playing for {options.seconds} s" + ("" if options.no_baseline else ", and then the baseline"))
                result = {"players": options.players, **people(site, options)}
                if not options.no_baseline:
                    result |= baseline(site, options)
                    result["ratio"] = round(result["cpu_ms_per_move"] / result["echo_cpu_ms_per_move"], 2)
    finally:
        if redis_url:
            with Redis.from_url(redis_url) as redis:
                for key in redis.scan_iter(f"{prefix}:*"):
                    redis.delete(key)
    print(json.dumps(result))


main()
