"""The `spadesite` console script, which is also `manage.py`."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesite.settings")
    execute_from_command_line(sys.argv)
