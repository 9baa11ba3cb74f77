from typing import Any

from games.engine.records.referee import proof_verdict
from spadesite.management.records import RecordsCommand


class Command(RecordsCommand):
    help = "Check each record's deals against its proof, and exit with 1 if one fails or has none. Practice games are skipped."

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        self.print_verdicts(map(proof_verdict, self.entries(file)))
