from typing import Any

from django.db.models import Exists, F, OuterRef, Q
from django.dispatch import receiver

from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested
from games.tables.signals import leavers_requested, table_finished, void_games_requested
from leagues.ratings import ledger
from leagues.ratings.models import LedgerEntry, Outcome, RatedGame
from leagues.ratings.tally import Tally


@receiver(table_finished)
def rate_finished_table(table_id: str, **kwargs: Any) -> None:
    ledger.rate_game(table_id)


@receiver(void_games_requested)
def voided_by_staff(**kwargs: Any) -> Q:
    return Q(Exists(RatedGame.objects.filter(table=OuterRef("pk"), void=True)))


@receiver(leavers_requested)
def rated_as_leavers(**kwargs: Any) -> Q:
    return Q(Exists(LedgerEntry.objects.filter(game=OuterRef("table"), seat=OuterRef("number"), outcome=Outcome.LEFT)))


@receiver(data_requested)
def ratings_data(player: Player, **kwargs: Any) -> dict[str, Any]:
    entries = player.ledger_entries.order_by("pk").values(
        "game", "outcome", "rating_before", "rating_after", *Tally._fields, pool=F("game__pool")
    )
    places = player.places.order_by("board__date").values(
        "rank", "rating", pool=F("board__pool"), date=F("board__date")
    )
    gather = kwargs.get("gather", list)
    return {
        "ratings": list(player.ratings.order_by("pool").values("pool", "rating", "doubt", "games")),
        "rated_games": gather(in_batches(entries)),
        "rankings": gather(place | {"date": place["date"].isoformat()} for place in in_batches(places)),
    }
