"""The cache of a production site. It holds only counts and signs of life, so it can do without Redis for a while."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from games.live.outages import with_redis

_in_this_process = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 9999}})


def _or_in_this_process(name: str) -> Callable[..., Any]:
    def method(cache: RedisCache, *args: Any, **kwargs: Any) -> Any:
        shared, own = getattr(RedisCache, name), getattr(_in_this_process, name)
        return with_redis(partial(shared, cache, *args, **kwargs), or_else=partial(own, *args, **kwargs))

    return method


class SteadyCache(RedisCache):
    """allauth counts wrong passwords here. Without this nobody could log in while Redis was down."""

    add, get, set, delete = map(_or_in_this_process, ["add", "get", "set", "delete"])
