"""Which parts of the site are working. A part that hangs is down: the answer never waits for it."""

import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.db import Error as DatabaseFault, connection, transaction
from django.db.models import F
from redis import Redis, RedisError

from games.live.outages import Part, part_down
from games.tables.models import Uptime
from spadesite.ops.liveness import SLOW_WORKERS, is_alive

_DEADLINE = 1.5  # seconds
LEAST_FREE = 10 * 2**20  # bytes. Enough for some thousand moves, while somebody makes room

_WORKERS = ("worker", *SLOW_WORKERS.values())

Checks = dict[str, bool | None]


def health() -> Checks:
    """None is for a part whose state cannot be known while another is down."""
    unanswered: dict[Callable[[], Checks], Checks] = {
        storage: {"database": False, "disk": None},
        messaging: ({"redis": False} if settings.REDIS_URL else {}) | dict.fromkeys(["beat", *_WORKERS]),
    }
    threads = ThreadPoolExecutor(len(unanswered), "health")
    asked = {threads.submit(probe): default for probe, default in unanswered.items()}
    threads.shutdown(wait=False)
    wait(asked, _DEADLINE)
    checks = {part: is_up for answer, default in asked.items() for part, is_up in _or(answer, default).items()}
    if not checks["database"]:  # a worker that is silent may only be waiting for it
        checks |= {name: checks[name] or None for name in _WORKERS}
    return checks


def _or(answer: Future[Checks], default: Checks) -> Checks:
    try:
        return answer.result(timeout=0)
    except (TimeoutError, DatabaseFault, RedisError):
        return default


def storage() -> Checks:
    try:
        Uptime.objects.update(until=F("until"))  # a database that can only be read serves no games
        return {"database": True, "disk": _has_room(int(monotonic()) // 2)}
    except DatabaseFault as error:
        if part_down(error) is not Part.DISK:
            raise
        return {"database": None, "disk": False}
    finally:
        connection.close()


@lru_cache(1)
def _has_room(period: int) -> bool:
    """Anyone may ask, so it is tried once in each period."""
    if connection.vendor == "sqlite":
        return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free >= LEAST_FREE
    # PostgreSQL's disk may be another machine's, and changing a row needs no room. A new table does.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE room ON COMMIT DROP AS SELECT 1")
    return True


def messaging() -> Checks:
    if not settings.REDIS_URL:
        return _workers()
    with Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2) as redis:
        redis.ping()
    return {"redis": True, **_workers()}


def _workers() -> Checks:
    """Without beat a worker is sent nothing to prove itself with."""
    beat = is_alive("beat")
    worker = is_alive("worker") if beat else None
    return {
        "beat": beat,
        "worker": worker,
        **{name: is_alive(name) if worker else None for name in SLOW_WORKERS.values()},
    }
