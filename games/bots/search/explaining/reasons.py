"""A reason as data. Reviews store these, so no value may be renamed and no field moved."""

from enum import StrEnum
from typing import NamedTuple


class Measure(StrEnum):
    # Chances.
    BID_MADE = "bid-made"
    OWN_NIL = "own-nil"
    PARTNERS_NIL = "partners-nil"
    NIL_SET = "nil-set"
    RIVALS_SET = "rivals-set"
    # Chances that belong to one of the two bids.
    HIGHER_BID_MADE = "higher-bid-made"
    NIL_WOULD_STAND = "nil-would-stand"
    NIL_WOULD_FAIL = "nil-would-fail"
    # Averages.
    BAGS = "bags"
    TRICKS = "tricks"
    POINTS = "points"


class Seen(StrEnum):
    ON_NIL = "on-nil"
    SAFE_FOR_NIL = "safe-for-nil"
    PARTNER_ON_NIL = "partner-on-nil"
    PARTNERS_NIL_WINNING = "partners-nil-winning"
    PARTNERS_NIL_TO_PLAY = "partners-nil-to-play"
    RIVAL_ON_NIL = "rival-on-nil"
    RIVALS_NIL_WINNING = "rivals-nil-winning"
    RIVALS_NIL_TO_PLAY = "rivals-nil-to-play"
    PARTNER_WINNING = "partner-winning"
    CAN_BEAT = "can-beat"
    NEITHER_WINS = "neither-wins"
    EITHER_WINS = "either-wins"
    BEST_LEFT = "best-left"
    HIGHER_IS_OUT = "higher-is-out"
    RIVAL_VOID = "rival-void"
    BID_IS_MADE = "bid-is-made"
    NEEDS = "needs"
    RIVALS_NEED = "rivals-need"
    TRUMPS_HELD = "trumps-held"
    BAGS_HELD = "bags-held"


class Fact(NamedTuple):
    seen: str
    card: str = ""
    number: int = 0


class Reason(NamedTuple):
    """`better` and `worse` are the measure under each choice. `rival` is the seat whose nil or side it is about."""

    measure: str
    better: float
    worse: float
    rival: int | None = None
    fact: Fact | None = None
