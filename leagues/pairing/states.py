"""Where a game between entries stands, and what may happen to it there."""

from enum import StrEnum


class State(StrEnum):
    DUE = "due"
    IN_PLAY = "in play"
    REPORTED = "reported"  # one side has entered a score from real cards
    DISPUTED = "disputed"
    FINAL = "final"


class Change(StrEnum):
    START = "start"
    FINISH = "finish"
    REPORT = "report"
    CONFIRM = "confirm"
    DISPUTE = "dispute"
    NO_SHOW = "no-show"
    WITHDRAW = "withdraw"
    RULE = "rule"
    UNDO = "undo"


_UNBEGUN = {State.DUE, State.REPORTED, State.DISPUTED}

# For each change, the states that allow it and the one that it leads to. An undo leads to whatever was there before.
# Once a score has been entered, only an organiser or both sides together can settle the game.
CHANGES: dict[Change, tuple[set[State], State | None]] = {
    Change.START: (_UNBEGUN, State.IN_PLAY),
    Change.FINISH: ({State.IN_PLAY}, State.FINAL),
    Change.REPORT: (_UNBEGUN, State.REPORTED),
    Change.CONFIRM: ({State.REPORTED}, State.FINAL),
    Change.DISPUTE: ({State.REPORTED}, State.DISPUTED),
    Change.NO_SHOW: ({State.DUE}, State.FINAL),
    Change.WITHDRAW: ({State.DUE}, State.FINAL),
    Change.RULE: (set(State), State.FINAL),
    Change.UNDO: ({State.FINAL}, None),
}


def allows(state: State, change: Change) -> bool:
    return state in CHANGES[change][0]
