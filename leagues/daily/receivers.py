"""What the daily deal does when a table ends or needs its bots, or when something happens to an account."""

from typing import Any

from django.dispatch import receiver

from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested, guest_claimed
from games.tables.signals import kept_bots_asked, table_finished
from leagues.daily.models import Attempt, DailyDeal
from leagues.daily.playing import note_results, settle_two_tries


@receiver(table_finished)
def note_result(table_id: str, **kwargs: Any) -> None:
    note_results(table_id)


@receiver(kept_bots_asked)
def name_the_days_bots(table_id: str, **kwargs: Any) -> str | None:
    return DailyDeal.objects.filter(attempts__table=table_id, closed_at=None).values_list("bots", flat=True).first()


@receiver(guest_claimed)
def move_attempts(guest: Player, member: Player, **kwargs: Any) -> None:
    """A member has one try a day. Of a closed day it is their own, whose score is final."""
    open_days = list(
        DailyDeal.objects.filter(closed_at=None).select_for_update(no_key=True).values_list("pk", flat=True)
    )
    own = {attempt.deal_id: attempt for attempt in member.daily_attempts.filter(is_ranked=True)}
    for attempt in guest.daily_attempts.filter(is_ranked=True, deal__in=list(own)):
        dropped = settle_two_tries(own[attempt.deal_id], attempt) if attempt.deal_id in open_days else attempt
        Attempt.objects.filter(pk=dropped.pk).update(is_ranked=False, shares=None, percentage=None)
    guest.daily_attempts.update(player=member)


@receiver(data_requested)
def export_attempts(player: Player, **kwargs: Any) -> dict[str, Any]:
    attempts = player.daily_attempts.values("deal", "table", "is_ranked", "margins", "contracts", "percentage")
    return {"daily_deals": kwargs.get("gather", list)(in_batches(attempts))}
