from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from spadesite.management.database import migrate
from spadesite.ops.backups import restore


class Command(BaseCommand):
    help = "Fill an empty database, embedded or PostgreSQL, from a file that `backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        migrate()
        self.stdout.write(f"Restored {restore(file)} rows from {file}")
