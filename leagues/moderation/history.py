"""What the staff's pages list, each in a fixed number of queries."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.players.models import Player
from games.players.names import name_key
from games.tables.models import ChatLine, Table
from games.tables.storage.store import with_seats
from leagues.moderation.models import Decision, KeptLine, Report
from leagues.ratings.voiding import still_counted


def reports() -> QuerySet[Report]:
    return Report.objects.select_related("reporter").prefetch_related("players", "tables").order_by("-id")


def queue(closed: bool = False) -> QuerySet[Report]:
    """Open reports go oldest first, so that none waits for ever."""
    return reports().filter(closed_at__isnull=not closed).order_by("-closed_at" if closed else "id")


def chat(report: Report) -> list[ChatLine | KeptLine]:
    said = ChatLine.objects.filter(table__in=report.tables.all()).select_related("player")
    lines: list[ChatLine | KeptLine] = [*said, *report.kept_lines.select_related("player").order_by("id")]
    return sorted(lines, key=lambda line: line.at)


def log() -> QuerySet[Decision]:
    return Decision.objects.select_related("staff", "player")


def log_of(player: Player) -> QuerySet[Decision]:
    return log().filter(Q(player=player) | Q(table__in=player.seats.values("table")))


def games(tables: QuerySet[Table]) -> QuerySet[Table]:
    tables = tables.annotate(awaits_replay=Exists(still_counted().filter(table=OuterRef("pk"))))
    return with_seats(tables.select_related("rated_game").defer("snapshot", "seed").order_by("-created_at"))


def find_players(name: str) -> QuerySet[Player]:
    """With no name, those who are banned."""
    players = Player.objects.filter(deleted_at=None).order_by("is_guest", "username_key")
    if not name:
        return players.exclude(ban_reason="")
    if not name.isprintable():
        return players.none()
    return players.filter(Q(is_guest=False, username_key__contains=name_key(name)) | Q(guest_name__icontains=name))
