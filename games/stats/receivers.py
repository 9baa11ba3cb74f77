from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.db.migrations import Migration
from django.db.models import Count, F, Min
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested, player_erased
from games.stats import counting, queries
from games.stats.announcing import announce
from games.stats.counts import Counts
from games.tables.models import Table
from games.tables.signals import table_finished


@receiver(table_finished)
def count_finished_table(table_id: str, **kwargs: Any) -> None:
    announce(counting.count_games(Table.objects.filter(pk=table_id)))


@receiver(post_migrate)
def count_stored_games(sender: AppConfig, plan: Sequence[tuple[Migration, bool]] = (), **kwargs: Any) -> None:
    """Not in a migration, so that each batch commits, and the periodic task goes on with it if it is interrupted."""
    if sender.label == "stats" and any(step.app_label == "stats" and not backwards for step, backwards in plan):
        counting.catch_up()


@receiver(player_erased)
def forget_numbers(player: Player, **kwargs: Any) -> None:
    counting.forget(player.seats.all())


@receiver(data_requested)
def numbers_data(player: Player, **kwargs: Any) -> dict[str, Any]:
    seats = queries.games_of(player)
    counts = seats.order_by("pk").values(game=F("table"), **{name: F(f"counts__{name}") for name in Counts._fields})
    feats = seats.filter(feats__isnull=False).values(name=F("feats__name")).order_by("name")
    return {
        "statistics": kwargs.get("gather", list)(in_batches(counts)),
        "achievements": list(feats.annotate(games=Count("pk"), first_at=Min("table__ended_at"))),
    }
