import json
import secrets
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena.errors import ArenaError
from games.bots.arena.match import Match, PlayedGame
from games.bots.arena.report import report
from games.bots.arena.tally import summarise
from games.bots.arena.workers import play_match, usable_cores
from games.bots.levels import LEVELS
from games.engine import RefusedRules, Rules, parse_rules


class Command(BaseCommand):
    help = "Play bot A against bot B on duplicate deals, and report who is stronger."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("a", metavar="A", help=f"{', '.join(LEVELS)}, random, exec:COMMAND, or partners: hard+easy")
        parser.add_argument("b", metavar="B", help="the same; with more than two sides, B takes all but one")
        parser.add_argument("--games", type=int, required=True, metavar="N", help="an even number")
        parser.add_argument("--seed", type=int, metavar="N", help="repeats a match (default: a fresh one)")
        parser.add_argument("--rules", default="classic", metavar="R", help="a preset or a JSON object")
        parser.add_argument("--records", type=Path, metavar="FILE", help="write each game's record, one a line")
        parser.add_argument("--jobs", type=int, default=usable_cores(), metavar="N", help="default: one a core")
        parser.add_argument("--json", action="store_true", help="print the figures as one JSON line")

    def handle(self, *args: Any, a: str, b: str, games: int, seed: int | None, **options: Any) -> None:
        if options["jobs"] < 1:
            raise CommandError(f"--jobs must be at least 1, not {options['jobs']}.")
        seed = secrets.randbelow(10**9) if seed is None else seed
        try:
            match = Match((a, b), read_rules(options["rules"]), games, seed)
            summary = run(match, options["jobs"], options["records"])
        except ArenaError as error:
            raise CommandError(str(error)) from error
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        self.stdout.write(json.dumps(summary) if options["json"] else report(summary, match.rules.sides))


def read_rules(text: str) -> Rules:
    try:
        return parse_rules(json.loads(text) if text.lstrip().startswith(("{", "[")) else text)
    except RefusedRules as error:
        raise CommandError(f"--rules: {error}") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"--rules is not valid JSON: {error}.") from error


def run(match: Match, jobs: int, records: Path | None) -> dict[str, Any]:
    with closing(play_match(match, jobs)) as played:
        games = recorded(played, records) if records else played
        with tqdm(games, desc=f"Seed {match.seed}", total=match.games, unit="game", smoothing=0) as progress:
            return summarise(match, progress)


def recorded(games: Iterable[PlayedGame], path: Path) -> Iterator[PlayedGame]:
    """The file is opened before the first game is asked for, so that a bad path wastes no play."""
    try:
        file = path.open("w", encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    with file:
        for game in games:
            print(json.dumps(game.record), file=file, flush=True)
            yield game
