"""Asking a kept copy of the bots for moves. Each process that asks runs the copy as a child, until it is pruned."""

import json
import logging
import shlex
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock, Thread
from typing import Any

from games.bots.arena.outside import BotFault, OutsideBot, Patience, read_action
from games.bots.steady.copies import find_copy, keep_copy, running_fingerprint
from games.engine import Action, Game, Rules
from games.engine.records.record import FORMAT

logger = logging.getLogger(__name__)

PATIENCE = Patience(first=300, later=10)
MOST_FAULTS = 3  # in a row. One may only mean that the child was killed


class KeptBots:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = Lock()
        self._child: OutsideBot | None = None
        self._starting = Thread()
        self._faults = 0

    @property
    def cannot_run(self) -> bool:
        return self._faults >= MOST_FAULTS

    def action(self, level: str, game: Game, hands: Sequence[dict[str, Any]], seed: str) -> Action | None:
        """For the seat to act, given the hands of the game's record. None means: ask again later."""
        record = {"format": FORMAT, "rules": _changed_options(game.rules), "hands": hands}
        with self._lock:
            if self._starting.is_alive() or self.cannot_run:
                return None
            if self._child is None:
                self._starting = Thread(target=self._start, name="kept bots", daemon=True)
                self._starting.start()
                return None
            try:
                action = read_action(self._child.answer(json.dumps({"level": level, "seed": seed, "record": record})))
                if game.to_act is None or action not in game.legal_actions(game.to_act):
                    raise BotFault(f"gave an illegal answer, '{action}'.")
            except BotFault as fault:
                self._note(fault)
                return None
            self._faults = 0
            return action

    def wait_for_start(self) -> None:
        if self._starting.is_alive():
            self._starting.join()

    def close(self) -> bool:
        """False while it is starting, which cannot be cut short."""
        with self._lock:
            if self._starting.is_alive():
                return False
            self._end_child()
            return True

    def _start(self) -> None:
        try:
            self._child = OutsideBot(shlex.join([sys.executable, str(self.folder)]), PATIENCE)
            if self._child.answer("ready?") != "ready":
                raise BotFault("did not say that it was ready.")
        except BotFault as fault:
            self._note(fault)

    def _note(self, fault: BotFault) -> None:
        self._end_child()
        self._faults += 1
        if self.cannot_run:
            logger.warning("The installed bots play in place of the copy in %s, which %s", self.folder, fault)

    def _end_child(self) -> None:
        if self._child:
            self._child.close()
            self._child = None


_kept: dict[Path, KeptBots] = {}


def kept_bots(shelf: Path, fingerprint: str) -> KeptBots | None:
    """None if the running bots are to play: because they are the ones named, or none is, or those cannot run."""
    close_pruned()
    if not fingerprint:
        return None
    if fingerprint == running_fingerprint():
        keep_copy(shelf)  # this machine may not be the one on which the event began
        return None
    if not (folder := find_copy(shelf, fingerprint)):
        _warn_of_missing(shelf, fingerprint)
        return None
    bots = _kept.setdefault(folder, KeptBots(folder))
    return None if bots.cannot_run else bots


def close_pruned() -> None:
    for folder, bots in _kept.copy().items():
        if not folder.exists() and bots.close():
            _kept.pop(folder, None)


@cache
def _warn_of_missing(shelf: Path, fingerprint: str) -> None:
    logger.warning("The installed bots play in place of the copy %r, which is missing from %s.", fingerprint, shelf)


def _changed_options(rules: Rules) -> dict[str, Any]:
    """An older engine would refuse an option that is newer than it, though the default changes nothing."""
    defaults = Rules().options()
    return {name: value for name, value in rules.options().items() if value != defaults[name]}
