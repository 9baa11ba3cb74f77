"""A day's figures that can be worked out from the games, accounts and waits that are stored."""

from datetime import UTC, date, datetime, time, timedelta
from statistics import median_high

from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from games.players.models import Player
from games.tables.models import Seat, Status, Table
from leagues.ranked.activity import WAITS_KEPT
from leagues.ranked.models import Wait
from spadesite.activity.models import DAYS_KEPT, Day

_DAYS_A_RUN = 31  # so that an upgraded site's past never holds a worker for long
_SETTLED_AFTER = timedelta(minutes=1)  # a game that ends at midnight is committed a little later


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def opening_day() -> date:
    joined = Player.objects.order_by("pk").values_list("date_joined", flat=True).first()
    return joined.astimezone(UTC).date() if joined else today()


def counts_of(day: date) -> dict[str, int | None]:
    start = datetime.combine(day, time(), UTC)
    end = start + timedelta(days=1)
    # Asked for as "finished", SQLite would read every game there has been by the index of statuses.
    ended = Table.objects.exclude(status=Status.ABORTED)
    seats = Seat.objects.filter(table__in=ended.filter(ended_at__gte=start, ended_at__lt=end), player__isnull=False)
    earlier = Seat.objects.filter(Exists(ended.filter(pk=OuterRef("table"), ended_at__lt=start)), player=OuterRef("pk"))
    return {
        **seats.aggregate(players=Count("player", distinct=True), games=Count("table", distinct=True)),
        "returns": Player.objects.filter(Exists(earlier), pk__in=seats.values("player")).count(),
        "sign_ups": Player.objects.filter(is_guest=False, date_joined__gte=start, date_joined__lt=end).count(),
        **_waits(start, end),
    }


def _waits(start: datetime, end: datetime) -> dict[str, int | None]:
    if start < timezone.now() - WAITS_KEPT:
        return {}
    waits = list(Wait.objects.filter(at__gte=start, at__lt=end).values_list("seconds", "got_a_game"))
    seated = [seconds for seconds, got_a_game in waits if got_a_game]
    return {"queue_wait": median_high(seated) if seated else None, "gave_up": len(waits) - len(seated)}


def count_past_days() -> None:
    """The latest first. This also makes up the days for which the site was down, or had no such page."""
    first = max(opening_day(), _oldest_kept())
    current = (timezone.now() - _SETTLED_AFTER).astimezone(UTC).date()
    past = {first + timedelta(days=later) for later in range((current - first).days)}
    counted = Day.objects.exclude(games=None).values_list("date", flat=True)
    for day in sorted(past - set(counted), reverse=True)[:_DAYS_A_RUN]:
        Day.objects.update_or_create(date=day, defaults=counts_of(day))


def forget_old_days() -> None:
    Day.objects.filter(date__lt=_oldest_kept()).delete()


def _oldest_kept() -> date:
    return today() - timedelta(days=DAYS_KEPT - 1)
