from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from spadesite import nightly


class Command(BaseCommand):
    help = "Run the nightly rankings now. A second run on the same day refreshes that day's boards."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = nightly.run()
        except DatabaseError as error:
            raise CommandError(
                f"Cannot use the database: {error}. A new site needs `spadesite serve` or `spadesite migrate` first."
            ) from error
        self.stdout.write("\n".join(report))
