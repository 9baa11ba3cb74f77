"""A bot with one of expert's parts against itself without: python -m tests.benchmarks.bots PART GAMES SEED [RULES]"""

import json
import sys
from dataclasses import replace
from unittest import mock

from games.bots.arena.contestants import Contestant
from games.bots.arena.match import Match, play_game
from games.bots.arena.report import report
from games.bots.arena.tally import summarise
from games.bots.levels import LEVELS, prepare
from games.bots.search import choosing, simulation
from games.bots.search.encoding import knowledge_of
from games.engine.hand import Phase
from games.engine.presets import parse_rules

EXPERT = LEVELS["expert"]


def patched(module, name, stand_in):
    def bot(view, rng):
        with mock.patch.object(module, name, stand_in):
            return EXPERT(view, rng)

    return bot


def medium_with_experts_passes(view, rng):
    """Medium is far quicker, and adds no noise of its own."""
    return LEVELS["expert" if view.phase is Phase.PASSING else "medium"](view, rng)


def with_nothing_solved(view):
    knowledge = knowledge_of(view)
    knowledge.table["solved"] = 0
    return knowledge


def by_rating(_simulation, candidates, *_effort):
    return max(candidates, key=lambda each: each.rating + each.bonus).action


WITH_AND_WITHOUT = {
    "playouts": (EXPERT, patched(choosing, "best_of", by_rating)),
    "inference": (EXPERT, replace(EXPERT, reads_bids=False, reads_plays=False)),
    "reading-cards": (EXPERT, replace(EXPERT, reads_plays=False)),
    "solver": (EXPERT, patched(simulation, "knowledge_of", with_nothing_solved)),
    "passing": (medium_with_experts_passes, LEVELS["medium"]),
}


def main(part, games, seed, rules="classic"):
    prepare("expert")
    names = f"with {part}", f"without {part}"
    LEVELS.update(zip(names, WITH_AND_WITHOUT[part], strict=True))
    rules = parse_rules(json.loads(rules) if rules.startswith("{") else rules)
    match = Match(names, rules, int(games), int(seed))
    contestants = [Contestant(bot, match.patience) for bot in match.names]
    played = (play_game(match, number, contestants) for number in range(match.games))
    print(report(summarise(match, played), match.rules.sides))


if __name__ == "__main__":
    main(*sys.argv[1:])
