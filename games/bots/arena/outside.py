"""Someone else's bot: a process that reads a seat view as a JSON line and writes an action as a line."""

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from games.bots.arena.errors import ArenaError
from games.engine import Action, Malformed, SeatView, parse_action
from games.engine.errors import quoted

_LONGEST_ANSWER = 1000
_SECONDS_TO_EXIT = 1


class Patience(NamedTuple):
    """Seconds to wait for an answer. A bot may load or compile before its first."""

    first: float = 120
    later: float = 10


class BotFault(Exception):
    """What a bot did wrong, in words that follow its name."""


def split_command(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ArenaError(f"Cannot read the command in exec:{command}: {str(error).lower()}.") from error
    if not words:
        raise ArenaError("exec: needs a command, as in 'exec:python bot.py'.")
    return words


def read_action(answer: str) -> Action:
    try:
        return parse_action(answer)
    except Malformed as error:
        raise BotFault(f"gave an unreadable answer, {quoted(answer)}: {error}") from error


class OutsideBot:
    def __init__(self, command: str, patience: Patience) -> None:
        self.patience = patience
        self.has_answered = False
        try:
            # In a session of its own, whatever the bot starts can be ended with it.
            self._process = subprocess.Popen(
                split_command(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True
            )
        except OSError as error:
            raise BotFault(f"could not be started: {error.strerror}.") from error
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        # Pipes have no timeouts, and a write blocks too if the bot stops reading.
        Thread(target=self._converse, daemon=True).start()

    def ask(self, view: SeatView) -> Action:
        return read_action(self.answer(json.dumps(view.as_json())))

    def answer(self, question: str) -> str:
        seconds = self.patience.later if self.has_answered else self.patience.first
        self._questions.put(question)
        try:
            line = self._answers.get(timeout=seconds)
        except Empty:
            raise BotFault(f"gave no answer in {seconds:g} s. It must write a whole line and flush it.") from None
        if not line:
            raise BotFault(f"{self._how_it_stopped()} without answering.")
        self.has_answered = True
        return line.decode(errors="replace").strip()

    def close(self) -> None:
        """End its input, give it a moment to finish, then end it and its children."""
        assert self._process.stdin
        assert self._process.stdout
        self._questions.put(None)
        self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._process.stdout.close()

    def _converse(self) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(ValueError):  # the pipes were closed while this thread waited
            for question in iter(self._questions.get, None):
                # A bot that has gone may have left last words, and those say more than a broken pipe.
                with suppress(BrokenPipeError):
                    self._process.stdin.write(f"{question}\n".encode())
                self._answers.put(self._process.stdout.readline(_LONGEST_ANSWER))

    def _how_it_stopped(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
