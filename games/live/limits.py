"""How often one person, or one address, may do a thing. The rates are `settings.RATE_LIMITS`."""

import logging
from functools import cache
from math import ceil
from time import time

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from limits import parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from games.live.refusals import TooMany

logger = logging.getLogger(__name__)

_in_this_process = MovingWindowRateLimiter(MemoryStorage())


def spend(limit: str, who: object) -> None:
    """Count one use, or raise `TooMany`. It may wait on Redis, so keep it off the event loop."""
    try:
        _spend(_shared(settings.REDIS_URL, settings.CACHE_PREFIX), limit, str(who))
    except StorageError as error:
        logger.warning("Each process counts for itself while Redis is down: %s", error.storage_error)
        _spend(_in_this_process, limit, str(who))


def forget_all() -> None:
    _in_this_process.storage.reset()
    _shared(settings.REDIS_URL, settings.CACHE_PREFIX).storage.reset()


def _spend(limiter: MovingWindowRateLimiter, limit: str, who: str) -> None:
    rate = parse(settings.RATE_LIMITS[limit])
    if not limiter.hit(rate, limit, who):
        wait = max(1, ceil(limiter.get_window_stats(rate, limit, who).reset_time - time()))
        raise TooMany(f"{_too_many(limit)} {_try_again_in(wait)}", wait)


@cache
def _shared(redis_url: str, prefix: str) -> MovingWindowRateLimiter:
    if not redis_url:
        return _in_this_process
    storage = RedisStorage(
        redis_url, key_prefix=prefix, wrap_exceptions=True, socket_timeout=1, socket_connect_timeout=1
    )
    return MovingWindowRateLimiter(storage)


def _too_many(limit: str) -> str:
    return {
        "chat": _("You are chatting too fast."),
        "invitations": _("You have sent too many invitations."),
        "friend-requests": _("You have sent too many friend requests."),
    }[limit]


def _try_again_in(seconds: int) -> str:
    if seconds < 120:
        return ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", seconds) % {
            "count": seconds
        }
    return _("Try again in %(count)d minutes.") % {"count": ceil(seconds / 60)}
