import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from tests.stack.harness.processes import run
from tests.stack.harness.servers import fresh_database
from tests.stack.harness.sites import Site

RELEASES = sorted((Path(__file__).parents[2] / "releases").glob("*.sqlite3.gz"))
READ = """
from tests.releases.reading import *
result = {}
"""


@pytest.fixture(scope="module")
def site_holding(tmp_path_factory):
    """Gives an embedded site that has just been upgraded from a release. Each is migrated once, and then copied."""

    @cache
    def upgraded(release):
        site = Site(tmp_path_factory.mktemp("upgraded"), {})
        (site.folder / "data").mkdir()
        (site.folder / "data" / "spades.sqlite3").write_bytes(gzip.decompress(release.read_bytes()))
        site.manage("migrate")
        return site.folder

    return lambda release, folder: Site(shutil.copytree(upgraded(release), folder, dirs_exist_ok=True), {})


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_released_database_migrates_replays_and_plays_on(release, site_holding, tmp_path):
    expected = json.loads(release.with_name(release.name.replace(".sqlite3.gz", ".json")).read_text())

    reading = READ.format("facts(), seats_counted(), play_on()")
    facts, (counted, finished, hands_agree), unfinished = site_holding(release, tmp_path).python(reading)

    assert expected.pop("rows").items() <= facts.pop("rows").items()
    assert (facts, unfinished) == (expected, 0)
    assert (counted, hands_agree) == (finished, True)
    assert counted


def test_every_row_survives_a_backup_a_move_to_postgresql_and_a_dump_and_restore_there(site_holding, tmp_path):
    embedded, backup, dump = site_holding(RELEASES[-1], tmp_path), tmp_path / "backup", tmp_path / "dump"
    rows = embedded.python(READ.format("every_row()"))
    embedded.manage("backup", str(backup))

    with fresh_database() as first, fresh_database() as second:
        moved, restored = Site(tmp_path, {"DATABASE_URL": first}), Site(tmp_path, {"DATABASE_URL": second})
        moved.manage("restore", str(backup))
        run(["pg_dump", "--format", "custom", "--file", dump, first])
        run(["pg_restore", "--no-owner", "--exit-on-error", "--dbname", second, dump])

        assert restored.python(READ.format("every_row(), play_on()")) == [rows, 0]


def test_a_backup_restores_into_a_new_embedded_site_and_nothing_is_ever_overwritten(tmp_path):
    backup = tmp_path / "backup"
    backup.write_bytes(gzip.decompress(RELEASES[0].read_bytes()))
    site = Site(tmp_path, {})

    assert "Restored" in site.manage("restore", str(backup))

    with closing(sqlite3.connect(backup)) as old, closing(sqlite3.connect(tmp_path / "data/spades.sqlite3")) as new:
        moves = "SELECT table_id, number, text, at FROM tables_move ORDER BY id"
        assert new.execute(moves).fetchall() == old.execute(moves).fetchall() != []
    for command, why in ("restore", "already has players"), ("backup", "File exists"):
        with pytest.raises(AssertionError, match=why):
            site.manage(command, str(backup))
