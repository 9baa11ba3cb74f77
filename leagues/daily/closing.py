"""The end of a day: its scores become final, and its cards public."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.bots.steady.asking import close_pruned
from games.bots.steady.copies import prune_copies
from games.tables.automatic import shelf_of_bots
from games.tables.models import LIVE, Reason, Table
from games.tables.play.ending import adjudicate
from games.tables.storage.secrecy import release_secrets
from games.tables.timing.uptime import uptime
from leagues.daily.models import Attempt, DailyDeal, today
from leagues.daily.playing import note_results
from leagues.daily.scores import field_of

GRACE = timedelta(minutes=30)  # for those who were still playing at midnight


def close_past_deals() -> None:
    """It goes by the database alone, so a midnight for which the site was down is made up for."""
    for day in DailyDeal.objects.filter(day__lt=today(), closed_at=None).values_list("day", flat=True):
        with transaction.atomic():
            deal = DailyDeal.objects.select_for_update(no_key=True).get(day=day)
            in_play = list(deal.attempts.filter(table__status__in=LIVE).values_list("table", flat=True))
            if deal.closed_at is None and (not in_play or _grace_is_over(deal)):
                _close(deal, in_play)


def drop_past_bots() -> None:
    prune_copies(shelf_of_bots(), set(DailyDeal.objects.filter(closed_at=None).values_list("bots", flat=True)))
    close_pruned()


def _grace_is_over(deal: DailyDeal) -> bool:
    """After an outage, everyone has the full time to come back."""
    up = uptime()
    return up.until >= max(deal.ends_at, up.since) + GRACE


def _close(deal: DailyDeal, in_play: list[str]) -> None:
    for table_id in in_play:  # or each would stay among the live tables for good
        adjudicate(table_id, Reason.UNFINISHED)
    note_results()
    final = [
        Attempt(pk=entry.attempt_id, shares=entry.score.by_hand, percentage=entry.score.percentage)
        for entry in field_of(deal)
    ]
    Attempt.objects.bulk_update(final, ["shares", "percentage"], batch_size=500)
    deal.closed_at = timezone.now()
    deal.save()
    release_secrets(Table.objects.filter(daily_attempt__deal=deal))
