"""Where a visitor stands with today's deal."""

from datetime import date, datetime
from typing import NamedTuple

from games.players.models import Player
from leagues.daily.models import Attempt, DailyDeal, today
from leagues.daily.results import Result, result_of
from leagues.daily.scores import Finisher, field_of, streak_of


class Standing(NamedTuple):
    day: date
    next_at: datetime
    field: list[Finisher]
    attempt: Attempt | None
    result: Result | None
    overdue: Attempt | None  # in play since before midnight
    streak: int

    @property
    def finishers(self) -> int:
        return sum(not entry.bot for entry in self.field)


def standing_of(player: Player | None) -> Standing:
    day = today()
    deal = DailyDeal.objects.filter(day=day).first()
    field = field_of(deal) if deal else []
    own = player.daily_attempts.filter(is_ranked=True, deal__closed_at=None).select_related("deal") if player else ()
    attempt = next((attempt for attempt in own if attempt.deal_id == day), None)
    overdue = next((attempt for attempt in own if attempt.deal_id < day and attempt.margins is None), None)
    streak = streak_of(player) if player else 0
    return Standing(day, DailyDeal(day=day).ends_at, field, attempt, result_of(attempt, field), overdue, streak)
