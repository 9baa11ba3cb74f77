"""What happens to reports and the log when something happens to an account."""

from typing import Any

from django.dispatch import receiver

from games.players.models import Player
from games.players.signals import data_requested, guest_claimed, player_erased
from leagues.moderation.models import Decision, Report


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
