"""When the cards end a game, and who has won."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine.rules import HAND_LIMIT, Rules
from games.engine.scoring import HandScore


class Ending(StrEnum):
    TARGET = "target"
    FLOOR = "floor"
    MAX_HANDS = "max-hands"
    MAX_SETS = "max-sets"
    FIXED_HANDS = "fixed-hands"
    HAND_LIMIT = "hand-limit"


class Outcome(NamedTuple):
    winner: int | None  # a side; None is a draw
    ending: Ending


def judge(rules: Rules, sheet: Sequence[HandScore]) -> Outcome | None:
    """The outcome after the last hand of `sheet`, or None if play goes on."""
    if not sheet:
        return None
    totals = [side.total for side in sheet[-1].sides]
    leader = totals.index(max(totals)) if totals.count(max(totals)) == 1 else None
    if rules.fixed_hands:
        return Outcome(leader, Ending.FIXED_HANDS) if len(sheet) == rules.fixed_hands else None

    set_out = [side for side in range(rules.sides) if rules.max_sets and times_set(sheet, side) >= rules.max_sets]
    if len(set_out) == 1:
        return Outcome(1 - set_out[0], Ending.MAX_SETS)

    reached = {
        Ending.MAX_SETS: bool(set_out),
        Ending.TARGET: max(totals) >= rules.target,
        Ending.FLOOR: rules.floor is not None and min(totals) <= rules.floor,
        Ending.MAX_HANDS: rules.max_hands is not None and len(sheet) >= rules.max_hands,
    }
    if leader is not None and any(reached.values()):
        return Outcome(leader, next(ending for ending, holds in reached.items() if holds))
    return Outcome(leader, Ending.HAND_LIMIT) if len(sheet) >= HAND_LIMIT else None


def times_set(sheet: Sequence[HandScore], side: int) -> int:
    return sum(score.sides[side].was_set for score in sheet)
