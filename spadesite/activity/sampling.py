"""The figures that leave no trace, and so have to be noted as they happen."""

from datetime import timedelta

from django.utils import timezone

from games.players import outbox
from games.tables.automatic import bot_lag
from games.tables.timing.uptime import is_down, uptime
from leagues.moderation.models import Report
from spadesite.activity.counting import today
from spadesite.activity.models import Day

_CATCHING_UP = timedelta(seconds=30)


def backlogs() -> dict[str, int]:
    return {"mail": outbox.waiting().count(), "reports": Report.objects.filter(closed_at=None).count()}


def take_sample() -> None:
    sample: dict[str, float] = {**backlogs()}
    # Just after an outage every bot is as late as the outage was long, which says nothing of the workers.
    if not is_down() and uptime().since < timezone.now() - _CATCHING_UP:
        sample["bot_lag"] = round(bot_lag(), 1)
    day, _is_new = Day.objects.get_or_create(date=today())
    highs = {name: value for name, value in sample.items() if (most := getattr(day, name)) is None or value > most}
    Day.objects.filter(pk=day.pk).update(**highs)
