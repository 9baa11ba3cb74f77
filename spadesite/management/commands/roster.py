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
        parser.add_argument("file", metavar="FILE", help="CSV, TSV or xlsx; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            players = read_roster(read_file(file))
        except BadRoster as refusal:
            raise CommandError(refusal) from refusal
        for player in players:
            self.stdout.write(json.dumps({"name": player.name, "email": player.email, "team": player.team}))
