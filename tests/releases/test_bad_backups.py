import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spadesite.ops.backups import BackupError, restore

pytestmark = pytest.mark.django_db
WHOLE = gzip.decompress(Path(__file__).with_name("0.1.sqlite3.gz").read_bytes())


@pytest.mark.parametrize("content", [b"", b"name,email\n" * 99, WHOLE[: len(WHOLE) // 2]], ids=["empty", "text", "cut"])
def test_a_file_that_is_no_backup_is_refused(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BackupError, match="is not a backup of this site"):
        restore(tmp_path / "file")


def test_a_missing_file_is_named_and_not_made(tmp_path):
    with pytest.raises(BackupError, match="There is no file"):
        restore(tmp_path / "file")
    assert list(tmp_path.iterdir()) == []


def test_a_backup_from_a_later_version_is_refused(tmp_path):
    (tmp_path / "file").write_bytes(WHOLE)
    with closing(sqlite3.connect(tmp_path / "file")) as database, database:
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('tables', '9999_later', '')")
    with pytest.raises(BackupError, match="later version"):
        restore(tmp_path / "file")
