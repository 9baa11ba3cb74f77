"""The PostgreSQL database and the Redis server of a production site."""

import os
import pwd
import secrets
import shutil
import signal
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psycopg
from redis import Redis, RedisError

from tests.needs import missing
from tests.stack.harness.processes import Process, run

LOCAL_POSTGRES = "postgres://postgres@127.0.0.1/postgres"


@contextmanager
def fresh_database(server=None):
    """The URL of an empty database, which is dropped afterwards."""
    configured = server or os.environ.get("DATABASE_URL", "")
    server = configured if configured.startswith(("postgres://", "postgresql://")) else LOCAL_POSTGRES
    try:
        psycopg.connect(server, connect_timeout=5).close()
    except psycopg.OperationalError:
        missing("PostgreSQL", "set DATABASE_URL to a running server on which you may create databases.")

    name = f"spades_stack_{secrets.token_hex(6)}"
    parts = urlsplit(server)
    _execute(server, f"CREATE DATABASE {name}")
    try:
        yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
    finally:
        _execute(server, f"DROP DATABASE {name} WITH (FORCE)")


def _execute(server, statement):
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(statement)


@contextmanager
def postgres_server(folder, port):
    """A whole server, not yet started, for tests that stop it. Its `url` is that of its first database."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        missing("PostgreSQL's programs", "install the server, or put initdb on the PATH. It need not be running.")
    url = f"postgres://postgres@127.0.0.1:{port}/postgres"

    def answers():
        try:
            psycopg.connect(url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    with TemporaryDirectory(prefix="spades-postgres-") as data:  # not in `folder`, which only we may enter
        options = {"cwd": data}
        if os.geteuid() == 0:  # PostgreSQL will not run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(data, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        run([initdb, "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"], **options)
        program = Path(initdb).resolve().with_name("postgres")
        command = [program, "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-c", "fsync=off"]
        # On SIGTERM it would wait for its clients to leave. SIGINT is what `pg_ctl restart` sends.
        server = Process("postgres", command, folder, is_ready=answers, stop_with=signal.SIGINT, **options)
        server.url = url
        yield server


def redis_server(folder, port):
    """One for each site: publishing ignores database numbers, and a test may want to kill it."""
    program = shutil.which("redis-server")
    if not program:
        missing("Redis", "install redis-server. It need not be running.")

    def answers():
        try:
            with Redis.from_url(f"redis://127.0.0.1:{port}") as redis:
                return redis.ping()
        except RedisError:
            return False

    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return Process("redis", command, folder, is_ready=answers)


@contextmanager
def locked(site, table):
    """Holds up whoever uses one of the database's tables. Gives a function that counts them."""
    with closing(psycopg.connect(site.env["DATABASE_URL"], autocommit=True)) as database:
        database.execute(f"BEGIN; LOCK {table}")
        yield lambda: database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0]
