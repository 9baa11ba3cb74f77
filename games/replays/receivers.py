"""What the coach keeps about a player is in their download, and goes with their account."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested, player_erased
from games.replays.coach.drills import drills_of
from games.replays.models import Grade


@receiver(player_erased)
def drop_grades(player: Player, **kwargs: Any) -> None:
    Grade.objects.filter(seat__player=player).delete()


@receiver(data_requested)
def export_coaching(player: Player, **kwargs: Any) -> dict[str, Any]:
    gather = kwargs.get("gather", list)
    grades = Grade.objects.filter(seat__player=player).values("bidding", "play", "habits", table=F("seat__table"))
    drills = drills_of(player).values("at", "cost", "misses", "answer", "due_at", table=F("grade__seat__table"))
    return {"grades": gather(in_batches(grades.order_by("pk"))), "drills": gather(in_batches(drills.order_by("pk")))}
