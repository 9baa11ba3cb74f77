"""Who may enter the arena: a level, `random`, `exec:COMMAND`, or several as partners: `expert+medium`."""

from random import Random
from time import perf_counter
from typing import NamedTuple

from games.bots.arena.errors import ArenaError
from games.bots.arena.outside import OutsideBot, Patience, split_command
from games.bots.levels import LEVELS, choose_action, prepare
from games.bots.yardstick import random_bot
from games.engine import Action, SeatView
from games.engine.errors import quoted

RANDOM = "random"
EXEC = "exec:"


class Decision(NamedTuple):
    action: Action
    seconds: float | None  # None for an outside bot's first answer, which includes its start-up


def bots_in(name: str) -> list[str]:
    """A command may hold a plus of its own, so it runs to the end.

    >>> bots_in("medium+exec:./bot-c++ --fast")
    ['medium', 'exec:./bot-c++ --fast']
    """
    first, _, rest = name.partition("+")
    return [name] if name.startswith(EXEC) or first == name else [first, *bots_in(rest)]


def check_name(name: str) -> None:
    for bot in bots_in(name):
        if bot.startswith(EXEC):
            split_command(bot.removeprefix(EXEC))
        elif not bot and name:
            raise ArenaError(f"{quoted(name)} needs a bot on each side of a plus, as in expert+medium.")
        elif bot != RANDOM and bot not in LEVELS:
            choices = ", ".join([*LEVELS, RANDOM])
            raise ArenaError(f"There is no bot {quoted(bot)}. Choose from {choices} and {EXEC}COMMAND.")


class Contestant:
    """A or B within one process. An outside bot is started when a seat first needs it, and kept until `close`."""

    def __init__(self, name: str, patience: Patience) -> None:
        self.name = name
        self._bots = bots_in(name)
        for bot in self._bots:
            prepare(bot)  # so that no move is made by a stand-in, or timed with the compiler running
        self._patience = patience
        self._outside: dict[int | None, OutsideBot] = {}

    def decide(self, view: SeatView, rng: Random, bot: str | None = None) -> Decision:
        """`bot` says which of a mixed side has the seat."""
        bot, timed, started = bot or self._bots[0], True, perf_counter()
        if bot.startswith(EXEC):
            outside = self._outside_bot(bot, view.seat)
            timed = outside.has_answered
            action = outside.ask(view)
        elif bot == RANDOM:
            action = random_bot(view, rng)
        else:
            action = choose_action(bot, view, rng)
        return Decision(action, perf_counter() - started if timed else None)

    def close(self) -> None:
        for bot in self._outside.values():
            bot.close()

    def _outside_bot(self, bot: str, seat: int | None) -> OutsideBot:
        if seat not in self._outside:
            self._outside[seat] = OutsideBot(bot.removeprefix(EXEC), self._patience)
        return self._outside[seat]
