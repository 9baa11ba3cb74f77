from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from spadesite.ops.backups import back_up, note_dump


class Command(BaseCommand):
    help = "Copy the embedded database to a new file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--done", action="store_true", help="only note, for `doctor`, that pg_dump has written FILE"
        )

    def handle(self, *args: Any, file: Path, done: bool, **options: Any) -> None:
        if done:
            note_dump(file)  # silently, or cron would mail it every night
        else:
            back_up(file)
            self.stdout.write(f"Backed up to {file}")
