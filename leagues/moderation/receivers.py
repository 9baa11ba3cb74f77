"""What happens to reports and the log when something happens to an account."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import data_requested, guest_claimed, player_erased
from games.tables.models import ChatLine
from games.tables.signals import erasing_chat
from leagues.moderation.models import Decision, KeptLine, Report


@receiver(guest_claimed)
def move_reports_to_member(guest: Player, member: Player, **kwargs: Any) -> None:
    guest.reports_made.update(reporter=member)
    member.reports.add(*guest.reports.all())
    guest.reports.clear()
    Decision.objects.follow(guest, member)


@receiver(data_requested)
def export_reports(player: Player, **kwargs: Any) -> dict[str, Any]:
    """Reports about the player stay out: they would give away who made them."""
    made = player.reports_made.order_by("id").prefetch_related("players", "tables")
    return {
        "reports": [_exported(report) for report in made],
        "staff_decisions": list(player.decisions.values("measure", "reason", "until", "at")),
    }


def _exported(report: Report) -> dict[str, Any]:
    return {
        "about": [player.name for player in report.players.all()],
        "topic": report.topic,
        "text": report.text,
        "games": [table.pk for table in report.tables.all()],
        "created_at": report.created_at,
        "closed_at": report.closed_at,
    }


@receiver(player_erased)
def erase_report_texts(player: Player, **kwargs: Any) -> None:
    player.reports_made.update(text="")


@receiver(erasing_chat)
def keep_reported_chat(lines: QuerySet[ChatLine], **kwargs: Any) -> None:
    """Or deleting the account would destroy the evidence. The lock keeps a report from closing meanwhile."""
    about = Report.objects.filter(tables__in=lines.values("table"))
    for report in Report.objects.filter(pk__in=about, closed_at=None).order_by("pk").select_for_update(no_key=True):
        KeptLine.objects.bulk_create(
            KeptLine(report=report, player_id=line.player_id, text=line.text, at=line.at)
            for line in lines.filter(table__in=report.tables.all())
        )
