"""Getting the kernel ready without holding up a game.

Compiling takes a while and holds the GIL, so another process does it and leaves the result in numba's cache.
"""

import logging
import subprocess
import sys
from pathlib import Path
from random import Random
from threading import Event, Lock, Thread

from games.engine.game import Game
from games.engine.rules import Rules
from games.engine.shuffle import deal_for
from games.engine.view import seat_view

logger = logging.getLogger(__name__)

_ready = Event()
_begun = Lock()  # taken for good by the first to ask


def is_ready() -> bool:
    """The first call starts the work."""
    if not _ready.is_set() and _begun.acquire(blocking=False):
        Thread(target=_load_in_the_background, name="kernel", daemon=True).start()
    return _ready.is_set()


def load_now() -> None:
    """Make one small search of each kind, which compiles the kernel or reads it from the cache."""
    from games.bots.search.simulation import (
        Simulation,
        Thinking,
    )  # numba is slow to import, and most processes never need it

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
    compiler = subprocess.run([sys.executable, "-m", __name__], cwd=Path(__file__).parents[3], capture_output=True)
    if compiler.returncode:
        why = compiler.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped"
        logger.error("The search kernel was not compiled, so medium plays for hard and expert: %s", why)
    else:
        load_now()


if __name__ == "__main__":
    load_now()
