"""The bots that a table can seat, by level."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import TypeAlias

from games.bots.easy import easy_bot
from games.bots.medium import medium_bot
from games.bots.search import loading
from games.bots.search.player import SearchBot
from games.engine import Action, SeatView

Bot: TypeAlias = Callable[[SeatView, Random], Action]

# Weakest first.
LEVELS: dict[str, Bot] = {
    "easy": easy_bot,
    "medium": medium_bot,
    "hard": SearchBot(cards=2_000, reads_bids=False, reads_plays=False, trust=1.4),
    "expert": SearchBot(cards=20_000),
}


def prepare(level: str) -> None:
    """Wait until a level can play as itself. A live game never waits: medium moves in the meantime."""
    if isinstance(LEVELS.get(level), SearchBot):
        loading.load_now()


def choose_action(level: str, view: SeatView, rng: Random, effort: float = 1.0) -> Action:
    """One of `view.legal`, for the seat to act. After `look` it is still that seat's turn: ask again.

    `effort` is the share of its usual thinking that a searching level may do.
    """
    bot = LEVELS[level]
    if effort < 1 and isinstance(bot, SearchBot):
        bot = replace(bot, cards=round(effort * bot.cards))
    return bot(view, rng)
