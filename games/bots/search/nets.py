"""The playout policies' weights, which `training` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.search.kernel.layout import HIDDEN, NET, Array
from games.engine import Rules
from games.engine.deck import decks_for

WEIGHTS = Path(__file__).parent / "weights"
FAMILIES = ("two-pairs", "two-decks", "others")


def family_of(rules: Rules) -> str:
    if (rules.players, rules.team_size) == (4, 2):
        return "two-pairs"
    return "two-decks" if decks_for(rules.players) == 2 else "others"


def blank_nets() -> Array:
    """They begin on a line of the processor's cache, so that no row lies across two."""
    memory = np.zeros(2 * NET.itemsize + HIDDEN, np.uint8)
    return memory[-memory.ctypes.data % HIDDEN :][: 2 * NET.itemsize].view(NET)


@cache
def nets_for(family: str) -> Array:
    """The bid net and the card net."""
    nets = blank_nets()
    with np.load(WEIGHTS / f"{family}.npz") as saved:
        nets["rows"], nets["dense"] = saved["rows"], saved["dense"]
    return nets


def save_nets(family: str, nets: Array) -> None:
    WEIGHTS.mkdir(exist_ok=True)
    np.savez_compressed(WEIGHTS / f"{family}.npz", rows=nets["rows"], dense=nets["dense"].astype(np.float16))
