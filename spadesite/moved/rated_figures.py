"""The figures from rated games alone that a profile showed in release 0.1. Today's are in `games.stats`."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, Sum

from games.players.models import Player
from leagues.ratings.models import Outcome
from leagues.ratings.tally import Tally

BEST_PARTNERS = 5

_WON = Count("pk", filter=Q(outcome=Outcome.WIN))


@dataclass(frozen=True)
class Partner:
    player: Player
    games: int
    wins: int


def statistics_of(player: Player) -> dict[str, Any]:
    sums = {f"all_{name}": Sum(name, default=0) for name in Tally._fields}
    totals = player.ledger_entries.aggregate(games=Count("pk"), wins=_WON, **sums)
    totals = {name.removeprefix("all_"): total for name, total in totals.items()}
    return totals | {"bags_a_hand": totals["bags"] / totals["hands"] if totals["hands"] else None}


def best_partners(player: Player) -> list[Partner]:
    together = player.ledger_entries.filter(partner__is_active=True).values_list("partner")
    # A win and a loss are added to every record, so that one lucky game does not outrank eight wins in ten.
    records = sorted(
        together.annotate(games=Count("pk"), wins=_WON), key=lambda row: (-(row[2] + 1) / (row[1] + 2), -row[1], row[0])
    )[:BEST_PARTNERS]
    players = Player.objects.in_bulk([partner for partner, _games, _wins in records])
    return [Partner(players[partner], games, wins) for partner, games, wins in records]
