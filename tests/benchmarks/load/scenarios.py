"""What a run does on its site. Each returns its figures."""

import asyncio
import re
from time import perf_counter

import psutil

from tests.benchmarks.load import drivers
from tests.stack.harness.processes import free_port
from tests.stack.harness.sites import running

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


def people(site, options):
    extra = {port: site.daphne(f"web-{port}", port) for port in (free_port() for _ in range(options.daphnes - 1))}
    ports, spare = [site.port, *extra], 0 if options.cold else _WARM_UP_TABLES
    with running(*extra.values()):
        tables, meter = _open_tables(site, options.players // 4 + spare), Meter(site.web, *extra.values())
        games = [drivers.Game(ports, table) for table in tables]
        if options.compiling:
            _inside(site, "start_a_game_of_experts")
        if spare:
            asyncio.run(drivers.drive(games[:spare], 2, 0.05, meter))  # imports and templates are no socket's cost
        run = asyncio.run(drivers.drive(games[spare:], options.seconds, options.every, meter))
    unlogged = run.sent - _inside(site, "moves_by_people", _ids(tables[spare:]))
    figures = {"players": options.players, **run.figures(), "lost": max(run.lost, abs(unlogged))}
    figures["kb_per_socket"] = round(run.kilobytes / options.players, 1)
    if not options.no_baseline:
        figures |= _floor(site, options)
        figures["ratio"] = round(figures["cpu_ms_per_move"] / figures["echo_cpu_ms_per_move"], 2)
    return figures


def with_bots(site, options):
    site.python("from games.bots.levels import prepare\nprepare('expert')")
    tables, workers = _open_tables(site, options.bot_tables, bots=True), Meter(site.worker)
    games = [drivers.GameWithBots([site.port], table) for table in tables]
    run = asyncio.run(drivers.drive(games, options.seconds, options.every, workers))
    lags = _inside(site, "bot_lags", _ids(tables))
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


def restart(site, options):
    games = [drivers.Game([site.port], table) for table in _open_tables(site, options.players // 4)]

    async def stop_and_start():
        await drivers.open_all(games)
        stopped_at, returns = perf_counter(), asyncio.gather(*(game.come_back() for game in games))
        await asyncio.to_thread(site.web.stop)
        site.web.spawn()
        await drivers.until_listening(site.port)
        listening_at, meter = perf_counter(), Meter(site.web)
        cpu_ms = meter.cpu_ms()
        await returns
        figures = {
            "players": options.players,
            "down_s": round(listening_at - stopped_at, 1),
            "all_back_s": round(perf_counter() - stopped_at, 1),
            "cpu_ms_per_socket": round((meter.cpu_ms() - cpu_ms) / options.players, 1),
        }
        await asyncio.gather(*(game.close() for game in games))
        return figures

    return asyncio.run(stop_and_start())


def without_parts(site, options):
    """A web process for each part and one that lacks nothing share the players, and so the machine's moods."""
    ports = {part: free_port() for part in ("nothing", *options.without)}
    webs = {part: site.daphne(part, port, "tests.benchmarks.load.without:application") for part, port in ports.items()}
    for part, web in webs.items():
        web.env["WITHOUT"] = part
    each = options.players // 4 // len(webs) + _WARM_UP_TABLES
    tables = _open_tables(site, each * len(webs))

    async def play(number, part):
        games = [drivers.Game([ports[part]], table) for table in tables[number * each :][:each]]
        meter = Meter(webs[part])
        await drivers.drive(games[:_WARM_UP_TABLES], 4, 0.05, meter)
        return await drivers.drive(games[_WARM_UP_TABLES:], options.seconds, options.every, meter)

    async def play_all():
        return await asyncio.gather(*(play(number, part) for number, part in enumerate(webs)))

    with running(*webs.values()):
        runs = dict(zip(webs, asyncio.run(play_all()), strict=True))
    usual = runs["nothing"].cpu_ms / runs["nothing"].moves
    dearer = {f"{part}_cpu": round(runs[part].cpu_ms / runs[part].moves / usual, 2) for part in options.without}
    return dearer | {"cpu_ms_per_move": round(usual, 2), "lost": sum(run.lost for run in runs.values())}


def _floor(site, options):
    port = free_port()
    echo = site.daphne("echo", port, "tests.benchmarks.load.echo:application")
    with running(echo):
        rooms = [drivers.EchoRoom(port, number) for number in range(options.players // 4)]
        run = asyncio.run(drivers.drive(rooms, options.seconds, options.every, Meter(echo)))
        echo.kill()  # asked to stop while sockets are closing, stock Channels logs tracebacks
    return {"echo_cpu_ms_per_move": round(run.cpu_ms / run.moves, 2), "echo_p99_ms": run.percentile(99)}


def _open_tables(site, count, bots=False):
    """One page is loaded, to be sure that the players open what today's page does, and nothing more."""
    tables = _inside(site, "fill", count, bots)
    _status, page = site.get(f"/tables/{tables[0]['id']}/", Cookie=tables[0]["cookies"][0])
    assert re.findall(r'ws-connect="(.*?)"', page) == [drivers.socket_path(tables[0]["id"])]
    return tables


def _inside(site, function, *arguments):
    return site.python(f"from tests.benchmarks.load.tables import {function}\nresult = {function}(*{arguments!r})")


def _ids(tables):
    return [table["id"] for table in tables]
