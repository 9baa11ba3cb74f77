from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError


def migrate() -> None:
    """For the commands that may be the first that a new site is given."""
    if not settings.DATABASE_URL:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot prepare the database: {error}") from error
