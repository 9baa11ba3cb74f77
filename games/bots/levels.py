"""The bots that a table can seat, by level."""

from collections.abc import Callable
from random import Random
from typing import TypeAlias

from games.bots.easy import easy_bot
from games.bots.medium import medium_bot
from games.engine.actions import Action
from games.engine.view import SeatView

Bot: TypeAlias = Callable[[SeatView, Random], Action]

LEVELS: dict[str, Bot] = {"easy": easy_bot, "medium": medium_bot}  # weakest first


def choose_action(level: str, view: SeatView, rng: Random) -> Action:
    """One of `view.legal`, for the seat to act. After `look` it is still that seat's turn: ask again."""
    return LEVELS[level](view, rng)
