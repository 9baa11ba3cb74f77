"""A backup is a SQLite file. It can be restored into either kind of database, which is also how a site moves."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import Error, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from games.players.models import Player
from games.tables.models import Table

_SOURCE = "backup"
_BATCH = 1000
_RECORD = "last-backup.json"  # a file, so that it can be written before an upgrade's migrations and read in an outage


class BackupError(CommandError):
    pass


class Backup(NamedTuple):
    at: datetime
    file: str


def back_up(path: Path) -> None:
    """Safe while the site is running."""
    if connection.vendor != "sqlite":
        raise BackupError("This site is on PostgreSQL. Back it up with pg_dump, then use --done: see docs/deploy.md.")
    if not Path(connection.settings_dict["NAME"]).exists():
        raise BackupError(f"There is no database at {connection.settings_dict['NAME']}. Is SPADES_DATA_DIR right?")
    try:
        path.touch(0o600, exist_ok=False)  # it holds password hashes and sessions
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
    except Error as error:
        path.unlink()
        raise BackupError(f"Cannot write {path}: {error}.") from error
    _record(path.absolute())


def note_dump(path: Path) -> None:
    """With Docker the file is outside the container, so one that cannot be seen is taken on trust."""
    if connection.vendor == "sqlite":
        raise BackupError("--done is for pg_dump, and this site is not on PostgreSQL. Leave it out to make a backup.")
    if os.access(path, os.R_OK) and not _is_dump(path):
        raise BackupError(f"{path} was not written by `pg_dump --format custom`, so it is not noted as a backup.")
    _record(path)


def last_backup() -> Backup | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((settings.DATA_DIR / _RECORD).read_text())
        return Backup(datetime.fromisoformat(record["at"]), record["file"])
    if connection.vendor == "sqlite":
        return None
    # The cron line of release 0.1 leaves no record, only its dumps.
    dumps = filter(_is_dump, Path.home().glob("*.dump"))
    return max((Backup(datetime.fromtimestamp(path.stat().st_mtime, UTC), str(path)) for path in dumps), default=None)


def _is_dump(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(5) == b"PGDMP"
    return False


def _record(path: Path) -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        (settings.DATA_DIR / _RECORD).write_text(json.dumps({"at": timezone.now().isoformat(), "file": str(path)}))
    except OSError as error:
        raise BackupError(
            f"The backup is made, but {settings.DATA_DIR} takes no note of it: {error.strerror}."
        ) from error


def restore(path: Path) -> int:
    """Into a migrated database that nobody has used, all or nothing. Returns the number of rows."""
    if Player.objects.exists() or Table.objects.exists():
        raise BackupError("This site already has players or games. Restore into an empty database.")
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    rows = 0
    try:
        with _migrated_copy(path), transaction.atomic(), connection.cursor() as cursor:
            # Migrations have put in rows of their own, such as permissions, which the backup has under other ids.
            for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
                cursor.execute(statement)
            for model in models:
                source = model._base_manager.using(_SOURCE).order_by("pk").iterator(_BATCH)
                with _keeping_times(model):
                    while batch := list(islice(source, _BATCH)):
                        rows += len(model._base_manager.using("default").bulk_create(batch))
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    except Error as error:
        raise BackupError(f"Nothing was restored: {error}") from error
    return rows


@contextmanager
def _keeping_times(model: type[Model]) -> Iterator[None]:
    """`bulk_create` would stamp these fields with the time of the restore."""
    stamps = [
        (field, flag) for field in model._meta.fields for flag in ("auto_now", "auto_now_add") if vars(field).get(flag)
    ]
    for field, flag in stamps:
        setattr(field, flag, False)
    try:
        yield
    finally:
        for field, flag in stamps:
            setattr(field, flag, True)


@contextmanager
def _migrated_copy(path: Path) -> Iterator[None]:
    """The backup may be from an earlier version, and is itself never changed."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "backup.sqlite3")
        _copy_and_check(path, copy)
        migration = subprocess.run(
            [sys.executable, "-m", "django", "migrate", "--settings", "spadesite.settings", "--skip-checks"],
            env=os.environ | {"DATABASE_URL": f"sqlite:///{copy}"},
            cwd=Path(__file__).parents[2],
            capture_output=True,
            text=True,
        )
        if migration.returncode:
            raise BackupError(f"{path} cannot be migrated: {migration.stderr.strip().splitlines()[-1]}")
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}
        connections.settings[_SOURCE] = connections.configure_settings({"default": database})["default"]
        try:
            yield
        finally:
            connections[_SOURCE].close()
            del connections[_SOURCE], connections.settings[_SOURCE]


def _copy_and_check(path: Path, copy: Path) -> None:
    if not path.is_file():
        raise BackupError(f"There is no file {path}.")
    try:
        # Not a plain copy: a site's own file has its latest writes in another beside it.
        with closing(sqlite3.connect(path)) as original, closing(sqlite3.connect(copy)) as duplicate:
            original.backup(duplicate)
            applied = set(duplicate.execute("SELECT app, name FROM django_migrations"))
            duplicate.execute("SELECT 1 FROM tables_move")
    except sqlite3.Error as error:
        raise BackupError(f"{path} is not a backup of this site: {error}.") from error
    if applied - set(MigrationExecutor(connection).loader.disk_migrations or ()):
        raise BackupError(f"{path} is from a later version of the site. Upgrade first.")
