"""What the commands that read a file of game records share."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine.records.files import FoundRecord, read_records


def read_file(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.", returncode=2) from error


class RecordsCommand(BaseCommand):
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="one record, or one record a line; - is standard input")

    def entries(self, name: str) -> Iterator[FoundRecord]:
        return read_records(read_file(name))

    def print_verdicts(self, verdicts: Iterator[dict[str, Any]]) -> None:
        """One JSON line each, then exit with 1 if any failed, or if all were skipped."""
        results = set()
        for verdict in verdicts:
            results.add(verdict["ok"])
            self.stdout.write(json.dumps(verdict))
        if False in results or True not in results:
            sys.exit(1)
