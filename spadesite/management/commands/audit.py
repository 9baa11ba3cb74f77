from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.tables.models import Table
from games.tables.storage.audit import BrokenLog, audit


class Command(BaseCommand):
    help = "Check every stored game's snapshot against its move log."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("tables", nargs="*", metavar="TABLE", help="ids; every table if none is given")
        parser.add_argument("--rebuild", action="store_true", help="rewrite each wrong snapshot from its log")

    def handle(self, *args: Any, tables: list[str], rebuild: bool, **options: Any) -> None:
        chosen = Table.objects.filter(pk__in=tables) if tables else Table.objects.all()
        ids = list(chosen.order_by("created_at").values_list("pk", flat=True))
        if unknown := set(tables) - set(ids):
            raise CommandError(f"There is no table {', '.join(sorted(unknown))}.")
        wrong = broken = 0
        for table_id in tqdm(ids, unit="game", disable=None):
            try:
                if faults := audit(table_id, rebuild):
                    wrong += 1
                    self.stdout.write(f"{table_id}: {'rebuilt' if rebuild else 'differs in'} {', '.join(faults)}")
            except BrokenLog as error:
                broken += 1
                self.stdout.write(f"{table_id}: its log is broken: {error}")
        self.stdout.write(
            f"{len(ids)} checked, {wrong} {'rebuilt' if rebuild else 'wrong'}, {broken} with a broken log"
        )
        if broken:
            raise CommandError("A broken log cannot be rebuilt. Restore a backup.")
        if wrong and not rebuild:
            raise CommandError("Run it again with --rebuild to mend them.")
