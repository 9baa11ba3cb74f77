"""How attempts compare: matchpoints for a day, totals for a week, and streaks."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from games.players.models import Player
from leagues.daily.models import HANDS, Attempt, DailyDeal, today
from leagues.pairing.matchpoints import matchpoints


class Score(NamedTuple):
    """Percentages of the matchpoints. They say nothing of any card."""

    by_hand: tuple[float, ...]

    @property
    def percentage(self) -> float:
        return fmean(self.by_hand)


def field_of(deal: DailyDeal) -> QuerySet[Attempt]:
    """The first tries that have ended, guests' and the bots' too. A banned player's is left out."""
    return deal.attempts.filter(Q(player=None) | Q(player__ban_reason=""), is_ranked=True, margins__isnull=False)


def scores_of(attempts: Iterable[Attempt]) -> dict[int, Score]:
    """By attempt. Each hand is compared among those who played it, and one that was given up scores nothing."""
    margins = {attempt.pk: attempt.margins for attempt in attempts}
    hands = [matchpoints({pk: [own[at]] for pk, own in margins.items() if at < len(own)}) for at in range(HANDS)]
    return {pk: Score(tuple(hand[pk][0].percentage if pk in hand else 0 for hand in hands)) for pk in margins}


def score_against(attempt: Attempt, field: Sequence[Attempt]) -> Score:
    """For an unranked attempt too, which moves nobody else's score."""
    return scores_of({*field, attempt})[attempt.pk]


def week_of(day: date) -> tuple[date, date]:
    monday = day - timedelta(days=day.weekday())
    return monday, monday + timedelta(days=6)


def week_totals(day: date) -> dict[int, tuple[float, int]]:
    """By player: the sum of their percentages in that week, so that every day played counts, and how many days."""
    closed = Attempt.objects.filter(deal__day__range=week_of(day), player__isnull=False, percentage__isnull=False)
    sums = closed.values_list("player").order_by().annotate(Sum("percentage"), Count("pk"))
    totals = {player: (total, days) for player, total, days in sums}
    for deal in DailyDeal.objects.filter(day__range=week_of(day), closed_at=None):
        field = list(field_of(deal))
        scores = scores_of(field)
        for attempt in field:
            if attempt.player_id:
                total, days = totals.get(attempt.player_id, (0.0, 0))
                totals[attempt.player_id] = total + scores[attempt.pk].percentage, days + 1
    return totals


def streak_of(player: Player) -> int:
    """Days in a row with every hand played. Today's need not have been played yet."""
    days = set(player.daily_attempts.filter(is_ranked=True, is_complete=True).values_list("deal", flat=True))
    latest = today() if today() in days else today() - timedelta(days=1)
    return len(list(takewhile(days.__contains__, (latest - timedelta(days=back) for back in range(len(days))))))
