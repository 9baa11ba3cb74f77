"""Empty databases to copy, since migrating one takes seconds. Each is kept, and used until a migration changes."""

import hashlib
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psycopg
from filelock import FileLock

CHECKOUT = Path(__file__).resolve().parents[1]
_CACHE = CHECKOUT / ".migrated_cache"


def copy_sqlite_template(target):
    template = _CACHE / f"{_version()}.sqlite3"
    _CACHE.mkdir(exist_ok=True)
    with FileLock(_CACHE / "lock"), TemporaryDirectory(dir=_CACHE) as folder:
        if not template.exists():
            _migrate(SPADES_DATA_DIR=folder, DATABASE_URL="")
            whole = Path(folder, "whole")  # the site's own file may have its latest writes in another beside it
            with closing(sqlite3.connect(Path(folder, "spades.sqlite3"))) as database:
                database.execute("VACUUM INTO ?", [str(whole)])
            whole.rename(template)
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(template, target)


def postgres_template(server_url):
    """Its name on that server. Any `test_spades_template_*` may be dropped between runs."""
    name, draft = f"test_spades_template_{_version()}", f"test_spades_template_draft_{os.getpid()}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute("SELECT pg_advisory_lock(hashtext(%s))", [name])
        if not server.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            server.execute(f"CREATE DATABASE {draft}")
            try:
                parts = urlsplit(server_url)
                _migrate(DATABASE_URL=f"{parts.scheme}://{parts.netloc}/{draft}?{parts.query}")
                server.execute(f"ALTER DATABASE {draft} RENAME TO {name}")
            finally:
                server.execute(f"DROP DATABASE IF EXISTS {draft} WITH (FORCE)")
    return name


def _version():
    sources = [CHECKOUT / "requirements.lock", *sorted(CHECKOUT.glob("[!.]*/**/migrations/*.py"))]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


def _migrate(**env):
    command = [sys.executable, "-m", "django", "migrate", "--settings", "spadesite.settings", "--skip-checks", "-v0"]
    subprocess.run(command, env=os.environ | {"REDIS_URL": "", **env}, cwd=CHECKOUT, check=True)
