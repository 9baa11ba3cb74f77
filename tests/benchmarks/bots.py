"""Matches that `spadesite arena` cannot name: python -m tests.benchmarks.bots MATCH GAMES SEED"""

import sys
from dataclasses import replace

from games.bots.arena.contestants import Contestant
from games.bots.arena.match import Match, play_game
from games.bots.arena.report import report
from games.bots.arena.tally import summarise
from games.bots.levels import LEVELS, prepare
from games.engine.rules import Rules


def beside_medium(level):
    return lambda view, rng: LEVELS[level if view.seat < 2 else "medium"](view, rng)


RIVALS = {
    "expert-beside-medium": (beside_medium("expert"), LEVELS["medium"]),
    "easy-beside-medium": (beside_medium("easy"), LEVELS["easy"]),
    "inference": (LEVELS["expert"], replace(LEVELS["expert"], reads_bids=False, reads_plays=False)),
}


def main(name, games, seed):
    prepare("expert")
    LEVELS[name], LEVELS["its rival"] = RIVALS[name]
    match = Match((name, "its rival"), Rules(), int(games), int(seed))
    contestants = [Contestant(bot, match.patience) for bot in match.names]
    print(report(summarise(match, (play_game(match, number, contestants) for number in range(match.games))), sides=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
