import logging
from typing import Any

from django.core.management import BaseCommand

from spadesite.doctor.examining import examine
from spadesite.doctor.findings import Verdict, report


class Command(BaseCommand):
    help = "Check this deployment, and say how to mend what is wrong. Exits with 1 on a fault, but not on a warning."
    requires_system_checks = []  # they are among its findings

    def handle(self, *args: Any, **options: Any) -> None:
        logging.disable()  # the log would tell of the same outages, and hides no password
        try:
            findings = examine()
        finally:
            logging.disable(logging.NOTSET)
        self.stdout.write(report(findings))
        if any(finding.verdict is Verdict.FAULT for finding in findings):
            raise SystemExit(1)
