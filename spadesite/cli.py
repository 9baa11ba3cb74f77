"""The `spadesite` console script, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line

from spadesite.doctor.findings import report
from spadesite.doctor.loading import load_settings


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesite.settings")
    if sys.argv[1:2] == ["doctor"] and (faults := load_settings()):
        print(report(faults))
        sys.exit(1)
    execute_from_command_line(sys.argv)
