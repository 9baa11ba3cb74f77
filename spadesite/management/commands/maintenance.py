from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.venue import maintenance
from games.venue.current import venue
from games.venue.models import Venue


class Command(BaseCommand):
    help = 'Switch "Maintenance soon". While it is on, no new rated game or round starts.'

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("state", choices=["on", "off"])
        parser.add_argument("message", nargs="?", default="", help="for the banner")

    def handle(self, *args: Any, state: str, message: str, **options: Any) -> None:
        if len(message) > (longest := Venue._meta.get_field("maintenance_message").max_length or 0):
            raise CommandError(f"The message is too long: the limit is {longest} characters.")
        try:
            before = venue()
            kept = before.maintenance_message if before.maintenance else ""
            maintenance.switch(state == "on", message or kept, before.maintenance_at)
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database: {error}. Has `spadesite migrate` been run?") from error
        self.stdout.write(f'"Maintenance soon" is {state}.')
