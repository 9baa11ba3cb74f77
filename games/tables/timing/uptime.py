"""Whether people could reach the site, so that nobody is timed out or blamed for a time when they could not."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from threading import Thread

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db.models import Case, F, Value, When
from django.utils import timezone
from redis import Redis, RedisError

from games.live.database import discard_dead_connections
from games.tables.models import Uptime

logger = logging.getLogger(__name__)

_BEAT_SECONDS = 1
_OUTAGE = timedelta(seconds=5)  # a longer silence between beats was an outage


def uptime() -> Uptime:
    """The site has been reachable from `since` until `until`. Judge people by `until`, never by the time now."""
    never = datetime.fromtimestamp(0, timezone.get_default_timezone())
    return Uptime.objects.first() or Uptime(since=never, until=never)


def is_down() -> bool:
    return Uptime.objects.filter(until__lt=timezone.now() - _OUTAGE).exists()


def beat(*, starting: bool = False) -> None:
    now = timezone.now()
    # A restart drops every socket, however quick it was.
    since = Value(now) if starting else Case(When(until__lt=now - _OUTAGE, then=Value(now)), default=F("since"))
    if not Uptime.objects.update(since=since, until=now):
        Uptime.objects.get_or_create(pk=1, defaults={"since": now, "until": now})


def start_heartbeat(is_serving: Callable[[], bool] = lambda: True) -> None:
    """Call once in each web process. Workers do not beat: they can be up while no page can connect."""
    Thread(target=_beat_for_ever, args=[is_serving], name="heartbeat", daemon=True).start()


def _beat_for_ever(is_serving: Callable[[], bool]) -> None:
    redis = Redis.from_url(settings.REDIS_URL, socket_timeout=2) if settings.REDIS_URL else None
    interrupted, reported = True, False
    while True:
        try:
            if redis:
                redis.ping()  # no socket can open without it
            if is_serving():
                beat(starting=interrupted)
                interrupted = reported = False
        except (DatabaseFault, RedisError) as error:
            if not reported:
                logger.warning("Clocks are stopped while the site cannot serve games: %s", error)
            interrupted = reported = True
            if isinstance(error, DatabaseFault):
                discard_dead_connections()
        time.sleep(_BEAT_SECONDS)
