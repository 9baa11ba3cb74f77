"""What leaving games costs in the queue, as a pure function of when a player left them."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

MEMORY = timedelta(days=14)
ABORT_WEIGHT = 0.5  # of a game that was left after it began
# By the weight of the lapses in memory, rounded up. The first is the warning, and the last repeats.
LADDER = (
    timedelta(0),
    timedelta(minutes=10),
    timedelta(hours=1),
    timedelta(hours=6),
    timedelta(days=1),
    timedelta(days=3),
)
HORIZON = MEMORY + LADDER[-1]  # nothing older can bear on a ban that is still running


class Lapse(NamedTuple):
    at: datetime
    before_cards: bool = False


class Standing(NamedTuple):
    """With games left and no ban, the player stands warned."""

    games_left: int = 0
    banned_until: datetime | None = None


def standing(lapses: Sequence[Lapse], now: datetime) -> Standing:
    for_each = [(lapse.at + _ban(counted := _in_memory(lapses, lapse.at)), len(counted)) for lapse in lapses]
    until, games_left = max(for_each, default=(now, 0))
    return Standing(games_left, until) if until > now else Standing(len(_in_memory(lapses, now)))


def _in_memory(lapses: Sequence[Lapse], moment: datetime) -> list[Lapse]:
    return [lapse for lapse in lapses if moment - MEMORY < lapse.at <= moment]


def _ban(lapses: Sequence[Lapse]) -> timedelta:
    weight = sum(ABORT_WEIGHT if lapse.before_cards else 1 for lapse in lapses)
    return LADDER[min(math.ceil(weight), len(LADDER)) - 1]
