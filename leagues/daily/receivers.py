"""What the daily deal does when a table ends, or when something happens to an account."""

from typing import Any

from django.dispatch import receiver

from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested, guest_claimed
from games.tables.signals import table_finished
from leagues.daily.models import Attempt, DailyDeal
from leagues.daily.playing import note_results


@receiver(table_finished)
def note_result(table_id: str, **kwargs: Any) -> None:
    note_results(table_id)


@receiver(guest_claimed)
def move_attempts(guest: Player, member: Player, **kwargs: Any) -> None:
    """Where both have tried an open day the earlier counts, so a look at the cards as a guest gains nothing."""
    open_days = list(
        DailyDeal.objects.filter(closed_at=None).select_for_update(no_key=True).values_list("pk", flat=True)
    )
    own = dict(member.daily_attempts.filter(is_ranked=True).values_list("deal", "pk"))
    for day, pk in guest.daily_attempts.filter(is_ranked=True, deal__in=list(own)).values_list("deal", "pk"):
        dropped = max(pk, own[day]) if day in open_days else pk
        Attempt.objects.filter(pk=dropped).update(is_ranked=False, shares=None, percentage=None)
    guest.daily_attempts.update(player=member)


@receiver(data_requested)
def export_attempts(player: Player, **kwargs: Any) -> dict[str, Any]:
    attempts = player.daily_attempts.values("deal", "table", "is_ranked", "margins", "contracts", "percentage")
    return {"daily_deals": kwargs.get("gather", list)(in_batches(attempts))}
