import sys
from argparse import ArgumentParser
from random import Random
from typing import Any

from games.bots.levels import LEVELS, choose_action, prepare
from games.engine import SeatView, seat_view
from games.engine.records.files import FoundRecord
from games.engine.records.record import BadRecord, replay
from spadesite.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "For each unfinished record, print a bot's action for the seat to act. Exit with 1 if a record has none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--bot", required=True, choices=LEVELS, metavar="LEVEL", help=", ".join(LEVELS))
        parser.add_argument("--seed", type=int, metavar="N", help="makes the answers repeatable")

    def handle(self, *args: Any, file: str, bot: str, seed: int | None, **options: Any) -> None:
        entries = self.entries(file)
        prepare(bot)
        all_answered = True
        for number, entry in enumerate(entries, start=1):
            try:
                view = view_to_act(entry)
            except BadRecord as error:
                self.stderr.write(f"Record {number} ({place(entry, error)}): {error}")
                all_answered = False
            else:
                # Fresh dice for each, so that an answer does not depend on the records before it.
                self.stdout.write(str(choose_action(bot, view, Random(seed))))
        if not all_answered:
            sys.exit(1)


def view_to_act(entry: FoundRecord) -> SeatView:
    game = replay(entry.record())
    if game.to_act is None:
        raise BadRecord(f"Nobody is to act: {'the game is over' if game.outcome else 'the next hand is not dealt'}.")
    return seat_view(game, game.to_act)


def place(entry: FoundRecord, error: BadRecord) -> str:
    parts = {"line": entry.line, "hand": error.hand, "action": error.action}
    return ", ".join(f"{name} {number}" for name, number in parts.items() if number is not None)
