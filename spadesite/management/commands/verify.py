from typing import Any

from games.engine.records.referee import proof_verdict
from spadesite.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "Check deals against their proofs, skipping practice games. Exit with 1 if a record fails or has none."

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        self.print_verdicts(map(proof_verdict, self.entries(file)))
