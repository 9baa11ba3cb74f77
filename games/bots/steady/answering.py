"""What a kept copy runs. A later version does the asking, so the lines must stay as they are:

| In | Out |
|---|---|
| `ready?` | `ready`, once every level can play as itself |
| `{"level": "expert", "seed": "…", "record": {…}}` | The action of the seat to act, such as `play QS` |
"""

import json
import os
import sys
from contextlib import suppress

from filelock import FileLock

from games.bots.levels import LEVELS, prepare
from games.bots.steady.choosing import steady_action
from games.bots.steady.copies import SOURCE
from games.engine.records.record import replay


def answer(line: str) -> str:
    if line.strip() == "ready?":
        with FileLock(SOURCE / "compiling.lock"):  # of several workers, one compiles and the rest find it done
            for level in LEVELS:
                prepare(level)
        return "ready"
    question = json.loads(line)
    game = replay(question["record"])
    assert game.to_act is not None
    return str(steady_action(question["level"], game, game.to_act, question["seed"]))


def main() -> None:
    os.environ["NUMBA_CACHE_DIR"] = str(SOURCE / "kernel")  # so that it is pruned with the copy
    with suppress(BrokenPipeError):
        for line in sys.stdin:
            os.write(sys.stdout.fileno(), f"{answer(line)}\n".encode())
