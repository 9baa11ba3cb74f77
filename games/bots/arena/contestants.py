"""Who may enter the arena: a level, `random` or `exec:COMMAND`."""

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


def check_name(name: str) -> None:
    if name.startswith(EXEC):
        split_command(name.removeprefix(EXEC))
    elif name != RANDOM and name not in LEVELS:
        choices = ", ".join([*LEVELS, RANDOM])
        raise ArenaError(f"There is no bot {quoted(name)}. Choose from {choices} and {EXEC}COMMAND.")


class Contestant:
    """A or B within one process. An outside bot is started when a seat first needs it, and kept until `close`."""

    def __init__(self, name: str, patience: Patience) -> None:
        prepare(name)  # so that no move is made by a stand-in, or timed with the compiler running
        self.name = name
        self._patience = patience
        self._outside: dict[int | None, OutsideBot] = {}

    def decide(self, view: SeatView, rng: Random) -> Decision:
        timed, started = True, perf_counter()
        if self.name.startswith(EXEC):
            bot = self._outside_bot(view.seat)
            timed = bot.has_answered
            action = bot.ask(view)
        elif self.name == RANDOM:
            action = random_bot(view, rng)
        else:
            action = choose_action(self.name, view, rng)
        return Decision(action, perf_counter() - started if timed else None)

    def close(self) -> None:
        for bot in self._outside.values():
            bot.close()

    def _outside_bot(self, seat: int | None) -> OutsideBot:
        if seat not in self._outside:
            self._outside[seat] = OutsideBot(self.name.removeprefix(EXEC), self._patience)
        return self._outside[seat]
