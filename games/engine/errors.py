"""The ways in which the engine says no. Every message is fit to show to a player."""

import json
import reprlib


class EngineError(ValueError):
    pass


class Malformed(EngineError):
    """Text that is not a card, a bid or an action."""


class RefusedRules(EngineError):
    """Options that are unknown, out of range or at odds with each other."""


class IllegalDeal(EngineError):
    """A deal by the wrong dealer, from the wrong pack or at the wrong time."""


class IllegalAction(EngineError):
    """A well-formed action that the rules forbid. `reason` completes "Seat 2 …" and "You …" alike."""

    def __init__(self, seat: int, reason: str) -> None:
        super().__init__(seat, reason)
        self.seat = seat
        self.reason = reason

    def __str__(self) -> str:
        return f"Seat {self.seat} {self.reason}."


def quoted(value: object) -> str:
    """Someone's input, cut short enough to repeat in a message."""
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    # reprlib stops a few levels down, where repr would overflow the stack on deeply nested JSON.
    text = reprlib.repr(value) if isinstance(value, list | dict) else repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"
