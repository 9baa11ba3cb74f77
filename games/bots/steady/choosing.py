"""A choice that follows from the position alone."""

from dataclasses import replace
from random import Random

from games.bots.levels import LEVELS, choose_action
from games.bots.search import loading
from games.bots.search.player import SearchBot
from games.engine import Action, Game, seat_view


def is_itself(level: str) -> bool:
    """Until the kernel is ready, medium would move for a level that searches."""
    return not isinstance(LEVELS[level], SearchBot) or loading.is_ready()


def steady_action(level: str, game: Game, seat: int, seed: str) -> Action:
    """Earlier hands make no difference, so two tables that parted ways are alike again at the next deal."""
    view = seat_view(replace(game, sheet=()), seat)
    position = seed, len(game.sheet), seat, [bid and bid.call for bid in view.bids], list(map(str, view.plays))
    return choose_action(level, view, Random(repr(position)))
