"""The playout policies' weights, which `training` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.search.kernel.layout import NET, Array
from games.engine import Rules
from games.engine.deck import decks_for

WEIGHTS = Path(__file__).parent / "weights"
FAMILIES = ("two-pairs", "two-decks", "others")


def family_of(rules: Rules) -> str:
    if (rules.players, rules.team_size) == (4, 2):
        return "two-pairs"
    return "two-decks" if decks_for(rules.players) == 2 else "others"


@cache
def nets_for(family: str) -> Array:
    """The bid net and the card net."""
    nets = np.zeros(2, NET)
    nets["rows"] = np.load(WEIGHTS / f"{family}.npy")
    return nets


def save_nets(family: str, nets: Array) -> None:
    WEIGHTS.mkdir(exist_ok=True)
    np.save(WEIGHTS / f"{family}.npy", nets["rows"].astype(np.float16))
