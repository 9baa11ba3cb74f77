"""Getting the kernel ready without holding up a game.

Compiling takes a while and holds the GIL, so another process does it and leaves the result in numba's cache.
"""

import logging
import os
import subprocess
import sys
from pathlib import Path
from random import Random
from threading import Event, Lock, Thread, Timer

from filelock import FileLock

from games.bots.search.cache import kernel_folder
from games.engine import Game, Rules, seat_view
from games.engine.records.shuffle import deal_for

logger = logging.getLogger(__name__)

RETRY_SECONDS = 300

_ready = Event()
_begun = Lock()  # taken by the first to ask, and given back only after a failure


def is_ready() -> bool:
    """The first call starts the work."""
    if not _ready.is_set() and _begun.acquire(blocking=False):
        Thread(target=_load_in_the_background, name="kernel", daemon=True).start()
    return _ready.is_set()


def load_now() -> None:
    """Make one small search of each kind, which compiles the kernel or reads it from the cache."""
    from games.bots.search.simulation import Simulation, Thinking  # numba is slow to import, and seldom needed

    if _ready.is_set():
        return
    rules = Rules(blind_nil=0)
    game = Game.new(rules).deal(deal_for(rules, b"", 0))
    view = seat_view(game, game.to_act)
    simulation, bids = Simulation(view, Random(0)), list(view.legal[:2])
    simulation.instinct(bids)
    simulation.run(bids, Thinking(1))
    _ready.set()


def _load_in_the_background() -> None:
    compiler = subprocess.run(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[3],
        env=os.environ | {"NUMBA_CACHE_DIR": str(kernel_folder().parent)},
        capture_output=True,
    )
    if compiler.returncode:
        why = compiler.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped"
        logger.error("The search kernel was not compiled, so medium plays for hard and expert: %s", why)
        retry = Timer(RETRY_SECONDS, _begun.release)
        retry.daemon = True
        retry.start()
    else:
        load_now()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    with FileLock(kernel_folder() / "compiling.lock"):  # of several workers, one compiles and the rest find it done
        load_now()
