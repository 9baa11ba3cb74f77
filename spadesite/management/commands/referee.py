from typing import Any

from games.engine.records.referee import verdict
from spadesite.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "Judge game records: print one JSON verdict a record, and exit with 1 if any is not ok."

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        self.print_verdicts(map(verdict, self.entries(file)))
