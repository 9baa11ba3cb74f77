"""The PostgreSQL database and the Redis server of a production site."""

import os
import secrets
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
from redis import Redis, RedisError

from tests.needs import missing
from tests.stack.processes import Process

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
