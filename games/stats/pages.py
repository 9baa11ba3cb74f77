"""What a page of numbers shows, and the part of it that is on a profile."""

from typing import Any

from django.db.models import QuerySet
from django.utils.formats import date_format

from games.players.models import Player
from games.stats import figures, queries
from games.tables.models import Seat
from games.tables.wording.rules import PRESET_WORDS

MONTHS = 12
RECORDS_ON_A_PROFILE = 5


def summary_of(player: Player, viewer: Player | None) -> dict[str, Any]:
    """For stats/summary.html."""
    seats = queries.games_of(player)
    totals = queries.totals_of(seats)
    if not totals.games:
        return {}
    return {
        "figures": figures.figures_of(totals),
        "records": queries.records(queries.company(seats, viewer)[:RECORDS_ON_A_PROFILE]),
        "badges": [badge for badge in queries.badges_of(seats) if badge.games],
    }


def details_of(seats: QuerySet[Seat]) -> dict[str, Any]:
    totals = queries.totals_of(seats)
    if not totals.games:
        return {}
    titles = {name: title for name, (title, _line) in PRESET_WORDS.items()}
    return {
        "figures": figures.figures_of(totals),
        "few": figures.FEW,
        "trends": figures.trends_of(queries.latest(seats, figures.CHARTED_GAMES)),
        "compared": figures.COMPARED,
        "by_rules": [figures.row_of(titles.get(name, name), it) for name, it in queries.by_rules(seats).items()],
        "by_month": [
            figures.row_of(date_format(month, "M Y"), it) for month, it in queries.by_month(seats, MONTHS).items()
        ],
    }
