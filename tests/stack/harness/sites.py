"""The site as real processes on loopback, in each of its modes."""

import json
import os
import secrets
import sys
import sysconfig
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from textwrap import dedent

from tests.migrated import CHECKOUT, copy_sqlite_template
from tests.stack.harness.processes import Process, free_port, run
from tests.stack.harness.servers import fresh_database, redis_server
from tests.stack.harness.waiting import PATIENCE

SCRIPT = Path(sysconfig.get_path("scripts")) / "spadesite"
QUICK_HASHES = "tests.stack.harness.settings"
# Nothing else gets through, so a child has neither tests.settings nor a developer's own database or mail server.
_INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH", "PGPASSWORD", "PGPASSFILE")


class Site:
    """`web` is the process that serves the pages. A production site also has `worker`, `beat` and `redis`."""

    def __init__(self, folder, env, script=SCRIPT):
        self.folder = folder
        self.script = script
        self.console = None
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {
            **{name: os.environ[name] for name in _INHERITED if name in os.environ},
            "PYTHONPATH": str(CHECKOUT),
            "SPADES_DATA_DIR": str(folder / "data"),
            "SPADES_PACE": "0",
            **env,
        }

    def skip_migrating(self):
        copy_sqlite_template(self.folder / "data" / "spades.sqlite3")

    def manage(self, *arguments):
        """What a management command prints. The site need not be up."""
        return run([self.script, *arguments], env=self.env, cwd=self.folder)

    def python(self, code):
        """Run code against the site's database, with the models imported. Returns what it leaves in `result`."""
        if self.console:
            return self.console.execute(dedent(code))
        program = f"result = None\n{dedent(code)}\nimport json\nprint(json.dumps(result))"
        return json.loads(self.manage("shell", "--verbosity", "0", "-c", program).splitlines()[-1])

    def daphne(self, name, port, application="spadesite.asgi:application"):
        """A web process, not yet started. It is ready when the whole site is."""
        command = [sys.executable, "-m", "daphne", "--bind", "127.0.0.1", "--port", str(port), application]
        return Process(name, command, self.folder, self.env, lambda: self.is_healthy(port))

    def celery(self, name, *arguments):
        return Process(name, [sys.executable, "-m", "celery", "-A", "spadesite", *arguments], self.folder, self.env)

    def get(self, path, port=None, **headers):
        """The status and the text of the answer."""
        with closing(HTTPConnection("127.0.0.1", port or self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def health(self, port=None):
        """The status of /healthz, and its checks."""
        time.sleep(0.1)  # this is polled, and the answers would take the CPU from what is being waited for
        try:
            status, text = self.get("/healthz", port)
        except (OSError, HTTPException):
            return None, {}
        return status, json.loads(text)

    def is_healthy(self, port=None):
        return self.health(port)[0] == 200


@contextmanager
def embedded_site(folder, script=SCRIPT, first_run=False, **env):
    """On its `first_run` it has no database yet."""
    site = Site(folder, env, script)
    if not first_run:
        site.skip_migrating()
    site.web = Process("web", [script, "serve", "--port", str(site.port)], folder, site.env, site.is_healthy)
    with running(site.web):
        yield site


@contextmanager
def production_site(folder, postgres_url=None, redis_url=None, **env):
    """In a new database of the server at `postgres_url`. Without a `redis_url` it starts a Redis of its own."""
    redis = None
    if not redis_url:
        redis_port = free_port()
        redis, redis_url = redis_server(folder, redis_port), f"redis://127.0.0.1:{redis_port}/0"
    with fresh_database(postgres_url) as database_url, running(*filter(None, [redis])):
        services = {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
        site = Site(folder, {**services, "SECRET_KEY": secrets.token_urlsafe(50), "ALLOWED_HOSTS": "127.0.0.1", **env})
        site.manage("migrate", "--no-input")

        site.redis = redis
        site.web = site.daphne("web", site.port)
        site.worker = site.celery("worker", "worker", "--concurrency", "2")
        site.beat = site.celery("beat", "beat")
        with running(site.web, site.worker, site.beat):
            yield site


MODES = {"embedded": embedded_site, "production": production_site}


@contextmanager
def running(*processes):
    with ExitStack() as stack:
        for process in processes:
            stack.callback(process.stop)
            process.spawn()
        for process in processes:
            process.wait_until_ready()
        yield
    for process in processes:
        _before, marker, after = process.log.partition("Traceback (most recent call last)")
        if marker:
            raise AssertionError(f"{process.log_path} holds a traceback:\n{marker}{after[:8000]}")
