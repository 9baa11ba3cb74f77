"""When the cards end a game, and who has won."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from games.engine.rules import HAND_LIMIT, Rules
from games.engine.scoring import HandScore, is_boston, tricks_of


class Ending(StrEnum):
    TARGET = "target"
    FLOOR = "floor"
    MAX_HANDS = "max-hands"
    MAX_SETS = "max-sets"
    FIXED_HANDS = "fixed-hands"
    HAND_LIMIT = "hand-limit"
    BOSTON = "boston"
    SETS_IN_A_ROW = "sets-in-a-row"
    FIRST_HAND_LEAST = "first-hand-least"


class Outcome(NamedTuple):
    winner: int | None  # a side; None is a draw
    ending: Ending


def judge(rules: Rules, sheet: Sequence[HandScore]) -> Outcome | None:
    """The outcome after the last hand of `sheet`, or None if play goes on."""
    if not sheet:
        return None
    totals = [side.total for side in sheet[-1].sides]
    ahead = leader(totals)
    if rules.fixed_hands:
        return Outcome(ahead, Ending.FIXED_HANDS) if len(sheet) == rules.fixed_hands else None

    for side in range(rules.sides):
        if rules.boston_wins and is_boston(rules, sheet[-1].tricks, side) and not sheet[-1].sides[side].is_penalised:
            return Outcome(side, Ending.BOSTON)
    out = {side: ending for side in range(rules.sides) if (ending := _knocked_out(rules, sheet, side))}
    if len(out) == 1:
        ((loser, ending),) = out.items()
        return Outcome(1 - loser, ending)

    reached = {
        **dict.fromkeys(out.values(), True),
        Ending.TARGET: max(totals) >= rules.target,
        Ending.FLOOR: rules.floor is not None and min(totals) <= rules.floor,
        Ending.MAX_HANDS: rules.max_hands is not None and len(sheet) >= rules.max_hands,
    }
    if ahead is not None and any(reached.values()):
        return Outcome(ahead, next(ending for ending, holds in reached.items() if holds))
    return Outcome(ahead, Ending.HAND_LIMIT) if len(sheet) >= HAND_LIMIT else None


def leader(totals: Sequence[int]) -> int | None:
    """None if the top is shared."""
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 else None


def can_win_from_behind(rules: Rules) -> bool:
    """Whether anything but the totals can decide a game."""
    return bool(rules.boston_wins or rules.max_sets or rules.sets_in_a_row or rules.first_hand_least)


def _knocked_out(rules: Rules, sheet: Sequence[HandScore], side: int) -> Ending | None:
    """What makes a side lose whatever the totals."""
    if rules.max_sets and times_set(sheet, side) >= rules.max_sets:
        return Ending.MAX_SETS
    if rules.sets_in_a_row and sets_running(sheet, side) >= rules.sets_in_a_row:
        return Ending.SETS_IN_A_ROW
    if len(sheet) == 1 and tricks_of(rules, sheet[0].tricks, side) < rules.first_hand_least:
        return Ending.FIRST_HAND_LEAST
    return None


def sets_running(sheet: Sequence[HandScore], side: int) -> int:
    """How many of the latest hands the side has been set in, with none between."""
    return sum(1 for _ in takewhile(lambda score: score.sides[side].was_set, reversed(sheet)))


def times_set(sheet: Sequence[HandScore], side: int) -> int:
    return sum(score.sides[side].was_set for score in sheet)
