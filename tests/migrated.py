"""An empty SQLite database to copy, since migrating one takes seconds. It is kept until a migration changes."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

CHECKOUT = Path(__file__).resolve().parents[1]
_CACHE = CHECKOUT / ".migrated_cache"


def copy_migrated_database(target):
    sources = [CHECKOUT / "requirements.lock", *sorted(CHECKOUT.glob("[!.]*/*/migrations/*.py"))]
    template = _CACHE / f"{hashlib.sha256(b''.join(map(Path.read_bytes, sources))).hexdigest()[:16]}.sqlite3"
    _CACHE.mkdir(exist_ok=True)
    with FileLock(_CACHE / "lock"):
        if not template.exists():
            _migrate(template)
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(template, target)


def _migrate(template):
    with TemporaryDirectory(dir=_CACHE) as folder:
        env = os.environ | {"SPADES_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        command = [sys.executable, "-m", "django", "migrate", "--settings", "spadesite.settings", "--skip-checks"]
        subprocess.run([*command, "--verbosity", "0"], env=env, cwd=CHECKOUT, check=True)
        whole = Path(folder, "whole.sqlite3")  # the site's own file may have its latest writes in another beside it
        with closing(sqlite3.connect(Path(folder, "spades.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(whole)])
        whole.rename(template)
