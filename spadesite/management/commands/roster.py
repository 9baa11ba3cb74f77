import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from leagues.rosters import BadRoster, read_roster
from spadesite.management.records import read_file


class Command(BaseCommand):
    help = "Read a league roster as an import would, and print one JSON line a player."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx or a typed list; - is standard input")
        parser.add_argument("--encoding", metavar="NAME", help="of a text file, such as cp1250; by default, detected")

    def handle(self, *args: Any, file: str, encoding: str | None, **options: Any) -> None:
        try:
            "".encode("utf-8" if encoding is None else encoding)
        except (LookupError, ValueError) as error:
            text = f"{encoding!r} is not a text encoding. Give one such as utf-8, cp1252, cp1250 or mac-roman."
            raise CommandError(text, returncode=2) from error
        try:
            players = read_roster(read_file(file), encoding)
        except BadRoster as refusal:
            raise CommandError(refusal) from refusal
        for player in players:
            self.stdout.write(json.dumps({"name": player.name, "email": player.email or None, "team": player.team}))
