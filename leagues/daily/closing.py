"""The end of a day: its scores become final, and its cards public."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.tables.models import LIVE, Table
from games.tables.storage.secrecy import release_secrets
from leagues.daily.models import Attempt, DailyDeal, today
from leagues.daily.playing import note_results
from leagues.daily.scores import field_of, scores_of

GRACE = timedelta(minutes=30)  # for those who were still playing at midnight


def close_past_deals() -> None:
    """It goes by the database alone, so a midnight for which the site was down is made up for."""
    for day in DailyDeal.objects.filter(day__lt=today(), closed_at=None).values_list("day", flat=True):
        with transaction.atomic():
            deal = DailyDeal.objects.select_for_update(no_key=True).get(day=day)
            is_in_play = deal.attempts.filter(table__status__in=LIVE).exists()
            if deal.closed_at is None and not (is_in_play and timezone.now() < deal.ends_at + GRACE):
                _close(deal)


def _close(deal: DailyDeal) -> None:
    note_results()
    deal.attempts.filter(margins__isnull=True).update(is_ranked=False)  # they can finish, but can now see the cards
    field = list(field_of(deal))
    scores = scores_of(field)
    for attempt in field:
        attempt.percentage = scores[attempt.pk].percentage
    Attempt.objects.bulk_update(field, ["percentage"], batch_size=500)
    deal.closed_at = timezone.now()
    deal.save()
    release_secrets(Table.objects.filter(daily_attempt__deal=deal))
