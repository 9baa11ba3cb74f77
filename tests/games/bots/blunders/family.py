"""A kind of blunder: positions that invite it, and a test of the answer that any good player would agree with."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random

from games.bots.levels import choose_action
from games.engine import Action
from tests.games.bots.blunders.spot import Spot


@dataclass(frozen=True)
class Family:
    name: str
    generate: Callable[[int], Iterator[Spot]]  # from a seed
    is_right: Callable[[Spot, Action], bool]
    absurd: bool = False  # so that not even a beginner may do it


@cache
def sample(family, count, seed):
    spots = list(islice(family.generate(seed), count))
    assert len(spots) == count, f"only {len(spots)} positions for: {family.name}"
    return spots


def blunders(family, level, count, seed):
    """Each position that a level gets wrong, in words."""
    spots = sample(family, count, seed)
    answers = ((spot, choose_action(level, spot.view, Random(number))) for number, spot in enumerate(spots))
    return [f"{action}? {spot}" for spot, action in answers if not family.is_right(spot, action)]
