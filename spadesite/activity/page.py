"""What the activity page shows. Only today is counted afresh, so a year costs the same queries as a week."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from games.friends.circle import ONLINE_WITHIN
from games.players.models import Player
from games.stats.chart import Bar, BarChart, bars_of
from spadesite.activity.counting import counts_of, opening_day, today
from spadesite.activity.figures import FIGURES, Figure
from spadesite.activity.models import DAYS_KEPT, Day
from spadesite.activity.sampling import backlogs
from spadesite.ops.health import health
from spadesite.ops.monitoring import games_in_play

PERIODS = {7: _("Week"), 30: _("Month"), 90: _("Quarter"), DAYS_KEPT: _("Year")}
USUAL_PERIOD = 30

_PARTS = {
    "database": _("the database"),
    "disk": _("the disk"),
    "redis": _("Redis"),
    "beat": _("the scheduler"),
    "worker": _("the games' worker"),
    "reviewer": _("the reviews' worker"),
    "mailer": _("the mail's worker"),
    "jobs": _("the jobs' worker"),
}


class Panel(NamedTuple):
    figure: Figure
    summary: str  # blank if no day's figure is known
    chart: BarChart
    bars: list[tuple[Bar, str, str]]  # each with its date and its figure


def right_now() -> dict[str, Any]:
    return {
        "online": Player.objects.filter(is_active=True, last_seen__gt=timezone.now() - ONLINE_WITHIN).count(),
        "playing": games_in_play(),
        "down": [_PARTS[part] for part, is_up in health().items() if is_up is False],
        **backlogs(),
    }


def by_day(length: int) -> dict[str, Any]:
    last, opened = today(), opening_day()
    dates = [last - timedelta(days=ago) for ago in reversed(range(length))]
    stored = {day.date: day for day in Day.objects.filter(date__gte=dates[0])}
    days = [stored.get(each) or Day(date=each) for each in dates]
    vars(days[-1]).update(counts_of(last))

    labels = [_label(each) for each in dates]
    cells = [[figure.written(getattr(day, figure.column)) for day in days] for figure in FIGURES]
    rows = [(label, row) for each, label, *row in zip(dates, labels, *cells, strict=True) if each >= opened]
    return {
        "panels": [_panel(figure, days, labels, written) for figure, written in zip(FIGURES, cells, strict=True)],
        "first_day": dates[0],
        "rows": rows[::-1],
        "is_counting": any(day.games is None and day.date >= opened for day in days),
    }


def _panel(figure: Figure, days: list[Day], labels: list[str], written: list[str]) -> Panel:
    values = [getattr(day, figure.column) for day in days]
    known, chart = [value for value in values if value is not None], bars_of(values)
    if figure.summary.whole_days and values[-1] is not None:
        known = known[:-1] or known
    summary = figure.written(figure.summary.of(known)) if known else ""
    return Panel(figure, summary, chart, [(bar, labels[bar.slot], written[bar.slot]) for bar in chart.bars])


def _label(day: date) -> str:
    return date_format(day, "D, M j")
