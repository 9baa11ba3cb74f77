"""The database, the disk and the last backup."""

import os
import shutil
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseFault, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.timesince import timesince

from games.venue import maintenance
from spadesite.doctor.commands import in_docker, manage, restart, settings_file
from spadesite.doctor.findings import ENCODE_IT, PATIENCE, Finding, Verdict, counted, quoted
from spadesite.ops import health
from spadesite.ops.backups import last_backup

_LITTLE_FREE = 2**30  # bytes
_BACKUP_LASTS = timedelta(days=2)  # one night may be missed


def has_no_database() -> bool:
    """Connecting to SQLite would make an empty one."""
    return connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists()


def connect() -> None:
    if connection.vendor == "postgresql":
        options = {"connect_timeout": PATIENCE, **connection.settings_dict["OPTIONS"]}
        connection.settings_dict = connection.settings_dict | {"OPTIONS": options}  # for this thread alone
    connection.ensure_connection()


def check_database() -> Iterator[Finding]:
    if has_no_database():
        remedy = "If the site has run before, set SPADES_DATA_DIR to its folder. If not, run: spadesite serve"
        yield Finding(Verdict.FAULT, "database", f"There is none at {connection.settings_dict['NAME']}.", remedy)
        return
    try:
        connect()
        executor = MigrationExecutor(connection)
        if unapplied := executor.migration_plan(executor.loader.graph.leaf_nodes()):
            text = f"It lacks {counted(len(unapplied), 'migration')}."
            yield Finding(
                Verdict.FAULT, "database", text, f"Back it up, run: {manage('migrate')}\nThen restart the site."
            )
        elif health.storage()["disk"]:
            yield Finding(Verdict.OK, "database", f"{connection.display_name} takes writes, and is fully migrated.")
            yield from check_maintenance()
        else:
            remedy = "Make room on the disk that holds it. On that machine, run: df -h"
            yield Finding(Verdict.FAULT, "database", "Its disk is full, so no move can be saved.", remedy)
    except DatabaseFault as error:
        text = f"{connection.display_name} cannot be used: {quoted(error)}."
        yield Finding(Verdict.FAULT, "database", text, _database_remedy(str(error)))


def check_maintenance() -> Iterator[Finding]:
    """The switch outlasts the restart that it was for, and is easily forgotten."""
    if maintenance.is_on():
        text = '"Maintenance soon" is on, so no rated game or round starts.'
        yield Finding(Verdict.WARNING, "maintenance", text, f"When the work is done, run: {manage('maintenance off')}")


def _database_remedy(error: str) -> str:
    if connection.vendor == "sqlite":
        return (
            f"Check that this user may write {connection.settings_dict['NAME']} and its folder, and that no other "
            "program holds it.\nIf it is damaged, stop the site, move it away, and run: spadesite restore FILE"
        )
    correct = f"DATABASE_URL in {settings_file()}"
    if any(words in error for words in ("authentication", "password", "does not exist", "permission denied")):
        return f"Correct {correct}, or make its user and database as in step 1 of docs/deploy.md.\n{ENCODE_IT}"
    return f"{restart('postgres')}\nIf it is running, check {correct}."


def check_disk() -> Iterator[Finding]:
    folder = next(path for path in (settings.DATA_DIR, *settings.DATA_DIR.parents) if path.exists())
    if not os.access(folder, os.W_OK):
        remedy = f"Give it to the user that runs the site. Run: chown -R USER {settings.DATA_DIR}"
        yield Finding(Verdict.FAULT, "disk", f"This user cannot write in {folder}.", remedy)
    free = shutil.disk_usage(folder).free
    if free >= _LITTLE_FREE:
        yield Finding(Verdict.OK, "disk", f"{free / 2**30:,.1f} GB is free.")
    else:
        verdict = Verdict.FAULT if free < health.LEAST_FREE else Verdict.WARNING
        remedy = "Move old backups and logs away. To see what takes the room, run: du -xh -d 3 / | sort -h | tail"
        yield Finding(verdict, "disk", f"Only {free // 2**20} MB is free in {folder}.", remedy)


def check_backup() -> Iterator[Finding]:
    verdict = Verdict.FAULT if settings.PRODUCTION else Verdict.WARNING
    if (backup := last_backup()) is None:
        yield Finding(verdict, "backup", "None is known of.", _backup_remedy())
        return
    age = timesince(backup.at, depth=1).replace("\xa0", " ")
    text = f"The last was made {age} ago, to {backup.file}."
    if not (in_docker() or os.access(backup.file, os.F_OK)):  # no fault, as it may have gone to another machine
        text += " This user finds no such file now."
    if timezone.now() - backup.at > _BACKUP_LASTS:
        yield Finding(verdict, "backup", text, _backup_remedy())
    else:
        yield Finding(Verdict.OK, "backup", text)


def _backup_remedy() -> str:
    if connection.vendor == "sqlite":
        return f"Run: {manage('backup')} spades-{timezone.localdate()}.sqlite3\nKeep a copy on another machine."
    if in_docker():
        file = "spades.dump"
        dump = f"docker compose exec -T postgres pg_dump --username spades --format custom spades > {file}"
    else:
        file = "/var/lib/spades/now.dump"
        dump = f"(umask 077; runuser -u spades -- pg_dump --format custom --file {file} spades)"
    return f"Run: {dump} && {manage('backup --done')} {file}\nTo do that every night, see Backups in docs/deploy.md."
