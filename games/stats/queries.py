"""A player's stored games, added up. Each function takes the same few queries however many there are."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Case, Count, Exists, F, Min, OuterRef, Q, QuerySet, Sum, Value, When
from django.db.models.functions import TruncMonth

from games.players.models import Player
from games.stats.achievements import ACHIEVEMENTS, Achievement
from games.stats.counts import Counts
from games.tables.models import Seat, Table
from games.tables.storage.results import has_left, is_void
from games.tables.storage.secrecy import released
from games.tables.wording.rules import BOT_LEVELS


class Totals(NamedTuple):
    games: int
    wins: int
    counts: Counts


class Record(NamedTuple):
    """With and against one person, or all the bots of one level. The wins are those of whose record it is."""

    player: Player | None
    bot: str
    games_with: int
    wins_with: int
    games_against: int
    wins_against: int

    @property
    def bot_level(self) -> str:
        return str(BOT_LEVELS.get(self.bot, self.bot))


class Badge(NamedTuple):
    achievement: Achievement
    games: int = 0
    first_at: datetime | None = None


def counted_seats() -> QuerySet[Seat]:
    """Where anyone's numbers start. A held table's score would hint at deals that others have still to play."""
    tables = released(Table.objects.filter(pk=OuterRef("table"))).exclude(is_void())
    return Seat.objects.filter(Exists(tables), counts__isnull=False)


def games_of(player: Player) -> QuerySet[Seat]:
    return counted_seats().filter(player=player)


def totals_of(seats: QuerySet[Seat]) -> Totals:
    return _totals(seats.aggregate(**_sums()))


def by_rules(seats: QuerySet[Seat]) -> dict[str, Totals]:
    """By the nearest preset, the most played first."""
    rows = seats.values(key=F("table__preset")).annotate(**_sums()).order_by("-games", "key")
    return {row["key"]: _totals(row) for row in rows}


def by_month(seats: QuerySet[Seat], most: int) -> dict[datetime, Totals]:
    rows = seats.values(key=TruncMonth("table__ended_at")).annotate(**_sums()).order_by("-key")[:most]
    return {row["key"]: _totals(row) for row in rows}


def latest(seats: QuerySet[Seat], most: int) -> list[Totals]:
    """Game by game, oldest first."""
    rows = seats.values("pk").annotate(**_sums()).order_by("-table__ended_at", "-pk")[:most]
    return [_totals(row) for row in rows][::-1]


def company(seats: QuerySet[Seat], viewer: Player | None) -> QuerySet[Seat, Any]:
    """Rows for `records`, the most met first.

    Deleted and banned players are left out, as are those whom the viewer has blocked. Nobody else's blocks have any
    effect, which would give them away.
    """
    others = seats.alias(their_seat=F("table__seats__number"), their_side=F("table__seats__side")).annotate(
        other=F("table__seats__player"),
        level=Case(When(other=None, then="table__seats__bot"), default=Value("")),
    )
    shown = Q(is_shown=True)
    if viewer:
        shown &= ~Q(other__in=viewer.blocks.values("blocked"))
    others = others.alias(is_shown=F("table__seats__player__is_active")).filter(
        Q(other=None) | shown, ~Q(their_seat=F("number"))
    )
    together = Q(their_side=F("side"))
    return (
        others.values("other", "level")
        .annotate(
            games=Count("pk", distinct=True),
            games_with=Count("pk", distinct=True, filter=together),
            wins_with=Count("pk", distinct=True, filter=together & _won()),
            games_against=Count("pk", distinct=True, filter=~together),
            wins_against=Count("pk", distinct=True, filter=~together & _won()),
        )
        .order_by("-games", "level", "other")
    )


def records(rows: Iterable[dict[str, Any]]) -> list[Record]:
    rows = list(rows)
    players = Player.objects.in_bulk([row["other"] for row in rows if row["other"]])
    return [Record(players.get(row["other"]), row["level"], *map(row.__getitem__, Record._fields[2:])) for row in rows]


def badges_of(seats: QuerySet[Seat]) -> list[Badge]:
    """Every achievement, those that have been earned first."""
    rows = seats.values_list("feats__name").annotate(games=Count("pk"), first_at=Min("table__ended_at"))
    earned = {name: rest for name, *rest in rows}
    badges = [Badge(achievement, *earned.get(name, ())) for name, achievement in ACHIEVEMENTS.items()]
    return sorted(badges, key=lambda badge: not badge.games)


def _won() -> Q:
    return Q(table__winner=F("side")) & ~has_left()


def _sums() -> dict[str, Any]:
    sums = {name: Sum(f"counts__{name}", default=0) for name in Counts._fields}
    return {"games": Count("pk"), "wins": Count("pk", filter=_won()), **sums}


def _totals(row: dict[str, Any]) -> Totals:
    return Totals(row["games"], row["wins"], Counts(*(row[name] for name in Counts._fields)))
