"""Real games over signed-in websockets, on the production processes. docs/performance.md has the method."""

import json
import os
import secrets
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import contextmanager
from pathlib import Path
from statistics import median_high

import psutil
from redis import Redis

from tests.benchmarks.load import scenarios
from tests.stack.harness.sites import production_site


def read_options():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=3, help="each on a new site")
    parser.add_argument("--seconds", type=int, default=30, help="of play in a run, and as many again for the floor")
    parser.add_argument("--every", type=float, default=2.0, help="seconds between a table's moves")
    parser.add_argument("--daphnes", type=int, default=1, help="web processes; each table is spread over them all")
    parser.add_argument("--no-baseline", action="store_true")
    parser.add_argument("--cold", action="store_true", help="as after a deploy: no table plays first to warm it")
    parser.add_argument("--compiling", action="store_true", help="the bots' kernel is compiled beside the run")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--bot-tables", type=int, default=0, help="tables of one person and three experts")
    instead.add_argument("--restart", action="store_true", help="time the pages' return after a restart")
    instead.add_argument("--without", nargs="+", metavar="PART", help="weigh optimizations that without.py names")
    options = parser.parse_args()
    if options.players < 4 or options.players % 4:
        parser.error("--players must be a multiple of four")
    return options


@contextmanager
def new_site(options):
    prefix, redis_url = f"bench-{secrets.token_hex(4)}", os.environ.get("REDIS_URL")
    env = {
        "SPADES_REDIS_PREFIX": prefix,
        "SPADES_LIMITS": "sockets-address=1000000,connections-address=1000000/minute",  # all from one address
        "SPADES_PACE": "1" if options.bot_tables else "0",  # people's tables deal the next hand at once
    }
    try:
        with tempfile.TemporaryDirectory() as folder:
            if options.compiling:
                env["NUMBA_CACHE_DIR"] = f"{folder}/kernel"
            with production_site(Path(folder), redis_url=redis_url, **env) as site:
                yield site
    finally:
        if redis_url:
            with Redis.from_url(redis_url) as redis:
                for key in redis.scan_iter(f"{prefix}:*"):
                    redis.delete(key)


def scenario_for(options):
    if options.bot_tables:
        return scenarios.with_bots
    if options.without:
        return scenarios.without_parts
    return scenarios.restart if options.restart else scenarios.people


def summary(runs):
    """The median of each figure, but every lost move."""
    columns = {name: [run[name] for run in runs] for name in runs[0]}
    figures = {name: (sum if name == "lost" else median_high)(values) for name, values in columns.items()}
    spread = {name: [min(values), max(values)] for name, values in columns.items() if len(set(values)) > 1}
    return figures | {"runs": len(runs), "spread": spread}


def main():
    options, runs = read_options(), []
    psutil.Process().rlimit(psutil.RLIMIT_NOFILE, (psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1],) * 2)
    for number in range(1, options.runs + 1):
        print(f"Run {number} of {options.runs}: ", end="", file=sys.stderr, flush=True)
        with new_site(options) as site:
            runs.append(scenario_for(options)(site, options))
        print(json.dumps(runs[-1]), file=sys.stderr)
    print(json.dumps(summary(runs)))


main()
