"""Expert against itself without reading bids or plays: python -m tests.benchmarks.bots inference GAMES SEED"""

import sys
from dataclasses import replace

from games.bots.arena.contestants import Contestant
from games.bots.arena.match import Match, play_game
from games.bots.arena.report import report
from games.bots.arena.tally import summarise
from games.bots.levels import LEVELS
from games.engine.rules import Rules

# Expert without one of its parts, which `spadesite arena` cannot name.
WITHOUT = {"inference": replace(LEVELS["expert"], reads_bids=False, reads_plays=False)}


def main(part, games, seed):
    rival = f"expert without {part}"
    LEVELS[rival] = WITHOUT[part]
    match = Match(("expert", rival), Rules(), int(games), int(seed))
    contestants = [Contestant(bot, match.patience) for bot in match.names]
    print(report(summarise(match, (play_game(match, number, contestants) for number in range(match.games))), sides=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
