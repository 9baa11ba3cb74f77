"""How often one person, or one address, may do a thing. The rates are `settings.RATE_LIMITS`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil, inf
from threading import Lock
from time import monotonic, time

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _, ngettext
from limits import parse, parse_many
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter

from games.live.outages import with_redis
from games.live.refusals import TooMany

_HELD_AT_ONCE = ("sockets", "sockets-address", "waits-address")
_BY_BOTH = ("tables", "sheets", "reviews", "uploads", "downloads", "hints", "connections")
_RATES = (
    *("logins-address", "login-codes-address", "sign-ups-address", "guests-address", "codes-address"),
    *("chat", "invitations", "friend-requests", "messages", "phrases", "tournaments"),
    *("leagues", "league-invitations", "announcements"),
    *(name + by for name in _BY_BOTH for by in ("", "-address")),
)

_in_this_process = MovingWindowRateLimiter(MemoryStorage())
_held: Counter[tuple[str, object]] = Counter()
_counting = Lock()
_rate = cache(parse)


def spend(limit: str, who: object, uses: int = 1) -> None:
    """Count the uses, or raise `TooMany`. It may wait on Redis, so keep it off the event loop."""
    _ask(limit, str(who), counts=True, uses=uses)


def most(limit: str) -> int:
    """How many uses can be spent at once."""
    return _rate(settings.RATE_LIMITS[limit]).amount


def refuse_if_spent(limit: str, who: object) -> None:
    """As `spend`, but it counts nothing: for a success, where only failures are limited."""
    _ask(limit, str(who), counts=False)


def _ask(limit: str, who: str, counts: bool, uses: int = 1) -> None:
    wait = with_redis(
        lambda: _wait(_shared(settings.REDIS_URL, settings.REDIS_PREFIX), limit, who, counts, uses),
        or_else=lambda: _wait(_in_this_process, limit, who, counts, uses),
    )
    if wait:
        raise _refusal(limit, wait)


def spend_here(limit: str, who: object) -> None:
    """As `spend`, for the event loop. Each process counts its own, so that a move costs no call to Redis."""
    _allowances[limit].spend(limit, who)


def spend_by_address(limit: str, request: HttpRequest) -> None:
    spend(f"{limit}-address", network_of(request.META.get("REMOTE_ADDR")))


def network_of(address: str | None) -> str:
    """One subscriber has a whole /64 of IPv6 addresses to choose from."""
    try:
        parsed = ip_address(address or "")
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return str(parsed)


@contextmanager
def holding(limit: str, who: object) -> Iterator[None]:
    """Count something for as long as it is open. Each process counts its own."""
    key = limit, who
    with _counting:
        if _held[key] >= int(settings.RATE_LIMITS[limit]):
            raise TooMany(_("Too many pages are open here at once. Close some, and this one will connect."), 15)
        _held[key] += 1
    try:
        yield
    finally:
        with _counting:
            _held[key] -= 1
            if not _held[key]:
                del _held[key]


class Allowance:
    """Everyone's is renewed at once, so nothing is kept of those who have left."""

    def __init__(self) -> None:
        self.used: Counter[object] = Counter()
        self.renews_at = -inf

    def spend(self, limit: str, who: object = None) -> None:
        rate, now = _rate(settings.RATE_LIMITS[limit]), monotonic()
        if now >= self.renews_at:
            self.used, self.renews_at = Counter(), now + rate.get_expiry()
        self.used[who] += 1
        if self.used[who] > rate.amount:
            raise _refusal(limit, ceil(self.renews_at - now))


_allowances: defaultdict[str, Allowance] = defaultdict(Allowance)


def fault_in(limit: str, value: str) -> str | None:
    """What is wrong with a limit as it has been set, for whoever runs the site."""
    if limit in _HELD_AT_ONCE:
        is_count = value.strip().isdecimal() and int(value) > 0
        return None if is_count else f"{limit} must be a number above 0, such as 40, not {value!r}."
    if limit not in _RATES:
        return f"There is no limit called {limit!r}. The limits are {', '.join(sorted(_RATES + _HELD_AT_ONCE))}."
    try:
        (rate,) = parse_many(value)
    except ValueError:
        return f"{limit} must be one rate, such as 30/hour or 6/15 seconds, not {value!r}."
    return None if rate.amount > 0 else f"{limit} must allow at least one, not {value!r}."


def forget_all() -> None:
    _allowances.clear()
    _in_this_process.storage.reset()
    _shared(settings.REDIS_URL, settings.REDIS_PREFIX).storage.reset()


def _wait(limiter: MovingWindowRateLimiter, limit: str, who: str, counts: bool, uses: int) -> int:
    """0, or the seconds until it would be allowed."""
    rate = _rate(settings.RATE_LIMITS[limit])
    if (limiter.hit if counts else limiter.test)(rate, limit, who, cost=uses):
        return 0
    return max(1, ceil(limiter.get_window_stats(rate, limit, who).reset_time - time()))


def _refusal(limit: str, wait: int) -> TooMany:
    return TooMany(f"{_too_many(limit)} {_try_again_in(wait)}", wait)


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
        "logins": _("There have been too many logins from your network."),
        "login-codes": _("Too many codes have been asked for from your network."),
        "sign-ups": _("There have been too many sign-ups from your network."),
        "guests": _("There have been too many new guests from your network."),
        "codes": _("Too many wrong codes have been tried from your network. The table's link still works."),
        "tables": _("Too many tables have been opened."),
        "sheets": _("Too many score sheets have been started."),
        "reviews": _("Too many reviews have been asked for."),
        "uploads": _("Too many files have been uploaded."),
        "downloads": _("That has been downloaded too often."),
        "hints": _("Too many hints have been asked for."),
        "connections": _("Pages are connecting too often."),
        "messages": _("This page is sending too many messages."),
        "chat": _("You are chatting too fast."),
        "phrases": _("Easy now, let the table catch up."),
        "invitations": _("You have sent too many invitations."),
        "friend-requests": _("You have sent too many friend requests."),
        "tournaments": _("You have made too many tournaments."),
        "leagues": _("You have created too many leagues."),
        "league-invitations": _("That would be too many league invitations."),
        "announcements": _("You have made too many announcements."),
    }[limit.removesuffix("-address")]


def _try_again_in(seconds: int) -> str:
    if seconds < 120:
        return ngettext("Try again in %(count)d second.", "Try again in %(count)d seconds.", seconds) % {
            "count": seconds
        }
    return _("Try again in %(count)d minutes.") % {"count": ceil(seconds / 60)}
