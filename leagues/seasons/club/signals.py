"""How a league learns of its events that are not seasons."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.dispatch import Signal

from leagues.pairing.matching import Sides


class PastGame(NamedTuple):
    sides: Sides  # of players' ids, with no bots
    points: tuple[int, ...]  # by side, or none for a forfeit
    winner: int | None  # a side


class Title(NamedTuple):
    event: str
    url: str
    won_on: date
    champion: str
    players: Sequence[int]


class History(NamedTuple):
    """Plain tuples will do for its games and titles."""

    games: Sequence[tuple[Sides, tuple[int, ...], int | None]]
    titles: Sequence[tuple[str, str, date, str, Sequence[int]]]


# Sent with `league`. Each receiver returns a `History`, for the all-time table.
league_history_requested = Signal()
