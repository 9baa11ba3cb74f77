"""How long the queue has taken lately, and when it is busy. Too few games give no figure, rather than a wrong one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from statistics import median_high
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db.models import Count, IntegerField
from django.db.models.functions import Cast, ExtractMinute, TruncHour
from django.utils import timezone

from games.tables.models import Status
from games.tables.terms import RANKED, RANKED_PARTNERS
from leagues.ranked.models import Wait
from leagues.ratings.models import Pool, RatedGame

WAITS_KEPT = timedelta(days=7)
LEAST_WAITS = 20  # five games' worth
GAMES_SINCE = timedelta(weeks=4)
LEAST_GAMES, LEAST_DAYS = 30, 5  # one long evening says nothing of the next
BUSY_HOURS = 3
_LATEST_WAITS = 5000
_CACHED_SECONDS = 300


class Waits(NamedTuple):
    """Of one queue. Those who gave up are told too: the waits of the lucky alone would flatter it."""

    rule_set: str
    paired: bool
    got_a_game: int
    gave_up: int
    typical: int | None  # seconds: the median of those who got a game

    @property
    def minutes(self) -> int:
        return round((self.typical or 0) / 60)


class Hours(NamedTuple):
    zone: str
    games: tuple[int, ...]  # by the hour of the day at which they began
    busiest: int | None  # the first of the `BUSY_HOURS` in a row that had the most

    @property
    def total(self) -> int:
        return sum(self.games)

    @property
    def busy(self) -> list[int]:
        return [] if self.busiest is None else _hours_from(self.busiest)

    @property
    def busy_games(self) -> int:
        return sum(self.games[hour] for hour in self.busy)

    @property
    def span(self) -> tuple[time, time]:
        return time(self.busy[0]), time((self.busy[-1] + 1) % 24)


def recent_waits() -> list[Waits]:
    return cache.get_or_set("ranked-waits", _read_waits, _CACHED_SECONDS) or []


def busy_hours(zone: ZoneInfo) -> Hours:
    starts = cache.get_or_set("ranked-starts", _read_starts, _CACHED_SECONDS) or []
    local = [(start.astimezone(zone), count) for start, count in starts]
    by_hour: Counter[int] = Counter()
    for start, count in local:
        by_hour[start.hour] += count
    games = tuple(by_hour[hour] for hour in range(24))
    is_enough = sum(games) >= LEAST_GAMES and len({start.date() for start, _count in local}) >= LEAST_DAYS
    return Hours(zone.key, games, _busiest(games) if is_enough else None)


def _hours_from(first: int) -> list[int]:
    return [(first + later) % 24 for later in range(BUSY_HOURS)]


def _busiest(games: Sequence[int]) -> int:
    """Of equal stretches, the one whose middle is fullest."""
    return max(range(24), key=lambda first: (sum(games[hour] for hour in _hours_from(first)), games[(first + 1) % 24]))


def _read_waits() -> list[Waits]:
    rows = Wait.objects.filter(at__gt=timezone.now() - WAITS_KEPT, rule_set__is_open=True).order_by("-at")
    columns = "rule_set__position", "rule_set__name", "paired", "got_a_game", "seconds"
    queues: dict[tuple[int, str, bool], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for position, name, paired, got_a_game, seconds in rows.values_list(*columns)[:_LATEST_WAITS]:
        queues[position, name, paired][got_a_game].append(seconds)
    return [
        Waits(name, paired, len(seated), len(gone), median_high(seated) if len(seated) >= LEAST_WAITS else None)
        for (_position, name, paired), (gone, seated) in sorted(queues.items())
    ]


def _read_starts() -> list[tuple[datetime, int]]:
    """The queue's finished games by the quarter of an hour, which every time zone is a whole number of."""
    games = RatedGame.objects.filter(
        void=False,
        table__status=Status.FINISHED,
        table__ended_at__gt=timezone.now() - GAMES_SINCE,
        table__kind__in=[RANKED.kind, RANKED_PARTNERS.kind],
        table__challenge_game=None,
    ).exclude(pool=Pool.BOTS)
    quarters = games.annotate(
        hour=TruncHour("table__created_at", tzinfo=UTC),
        quarter=Cast(ExtractMinute("table__created_at", tzinfo=UTC), IntegerField()) / 15,
    )
    counted = quarters.values_list("hour", "quarter").annotate(count=Count("pk"))
    return [(hour + timedelta(minutes=15 * quarter), count) for hour, quarter, count in counted]
