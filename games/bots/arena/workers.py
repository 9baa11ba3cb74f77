"""Sharing a match's games among processes.

The standard pools do not fit: when one worker fails, the others must stop at once and end their outside bots.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from multiprocessing.connection import Connection, wait
from threading import Thread

from games.bots.arena.contestants import Contestant, bots_in
from games.bots.arena.errors import ArenaError
from games.bots.arena.match import Match, PlayedGame, play_game
from games.bots.levels import prepare


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_match(match: Match, jobs: int) -> Generator[PlayedGame, None, None]:
    """Every game, in order. Closing the generator stops the workers."""
    jobs = min(jobs, match.games)
    for name in match.names:
        for bot in bots_in(name):
            prepare(bot)  # here first, so that the workers find the kernel in the cache

    # A fork would copy locks that the compiler's thread may hold.
    context = multiprocessing.get_context("spawn")
    with ExitStack() as stack:
        pipes = []
        for first in range(jobs):
            pipe, workers_end = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(match, range(first, match.games, jobs), workers_end))
            worker.start()
            workers_end.close()
            stack.callback(worker.join)
            stack.callback(worker.terminate)
            pipes.append(stack.enter_context(pipe))
        yield from _in_order(match.games, pipes)


def _in_order(games: int, pipes: list[Connection]) -> Iterator[PlayedGame]:
    early: dict[int, PlayedGame] = {}
    for number in range(games):
        while number not in early:
            ready = wait(pipes)
            for pipe in [pipe for pipe in pipes if pipe in ready]:
                if report := _receive(pipe):
                    early[report[0]] = report[1]
                else:
                    pipes.remove(pipe)
        yield early.pop(number)


def _receive(pipe: Connection) -> tuple[int, PlayedGame] | None:
    """A game and its number, or None from a worker that has played its share."""
    try:
        report: tuple[int, PlayedGame] | ArenaError | None = pipe.recv()
    except (EOFError, OSError):
        raise ArenaError("A worker process died before it had played its games.") from None
    if isinstance(report, ArenaError):
        raise report
    return report


def _work(match: Match, numbers: range, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the outside bots are closed on the way out
    Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(BrokenPipeError), ExitStack() as stack:
        contestants = [stack.enter_context(closing(Contestant(name, match.patience))) for name in match.names]
        last_word = None
        try:
            for number in numbers:
                pipe.send((number, play_game(match, number, contestants)))
        except ArenaError as error:
            last_word = error
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)  # nothing may cut the closing short
        pipe.send(last_word)


def _stop_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
