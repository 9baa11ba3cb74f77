"""Bots for duplicate play, whose choice follows from the position alone."""

from dataclasses import replace
from random import Random

from games.bots.levels import choose_action
from games.engine import Action, Game, seat_view


def steady_action(level: str, game: Game, seat: int, seed: str) -> Action:
    """Earlier hands make no difference, so two tables that parted ways are alike again at the next deal.

    The caller sees to it that the kernel is ready, or medium would move for a searching level.
    """
    view = seat_view(replace(game, sheet=()), seat)
    position = seed, len(game.sheet), seat, [bid and bid.call for bid in view.bids], list(map(str, view.plays))
    return choose_action(level, view, Random(repr(position)))
