"""A player's complaint to the staff."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.tables.models import Seat, Table
from leagues.moderation.models import Report
from leagues.moderation.signals import report_filed

REPORTS_A_DAY = 10
_RECENT_GAMES = 10


@transaction.atomic
def file_report(reporter: Player, other: Player, topic: str, text: str, table: Table | None = None) -> Report:
    if reporter.pk == other.pk:
        raise BadRequest(_("You cannot report yourself."))
    if table and not _shared(reporter, other).filter(pk=table.pk).exists():
        raise Forbidden(_("You can attach only a game that you both sat at."))
    Player.objects.select_for_update(no_key=True).get(pk=reporter.pk)  # so that a double click files one report
    if reporter.reports_made.filter(closed_at=None, players=other, tables=table).exists():
        raise Refused(_("You have reported that already, and the staff will look at it."))
    if reporter.reports_made.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        raise Refused(_("You can send %(most)d reports a day. Try again tomorrow.") % {"most": REPORTS_A_DAY})
    report = Report.objects.create(reporter=reporter, topic=topic, text=text)
    report.players.add(other)
    if table:
        report.tables.add(table)
    report_filed.send(Report, report=report, reported=other)
    return report


def shared_tables(player: Player, other: Player, including: str = "") -> list[Table]:
    """The latest games that both sat at, and the one named if they did, however old."""
    shared = _shared(player, other).order_by("-created_at")
    named = shared.filter(pk=including) if including.isalnum() else []
    return list(dict.fromkeys([*named, *shared[:_RECENT_GAMES]]))


def _shared(player: Player, other: Player) -> QuerySet[Table]:
    """Someone may have said their piece and given up the seat."""
    was_there = Q(pk__in=other.seats.values("table")) | Q(pk__in=other.chat_lines.values("table"))
    return Table.objects.filter(was_there, seats__player=player)


def others_at(table: Table, viewer: Player | None) -> list[Player]:
    seats = Seat.objects.filter(table=table).select_related("player")
    people = [seat.player for seat in seats if seat.player]
    if viewer not in people:
        raise Forbidden(_("Only the people who sat at a table can see this page."))
    return [person for person in people if person != viewer]
