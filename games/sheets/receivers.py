"""A keeper's sheets follow their account."""

from typing import Any

from django.dispatch import receiver

from games.players.accounts.export import in_batches
from games.players.models import Player
from games.players.signals import data_requested, guest_claimed, player_erased
from games.sheets.keeping import delete_unkept
from games.sheets.models import Sheet


@receiver(guest_claimed)
def move_sheets(guest: Player, member: Player, **kwargs: Any) -> None:
    member.sheets.add(*guest.sheets.all())
    guest.sheets.clear()


@receiver(player_erased)
def delete_sheets(player: Player, **kwargs: Any) -> None:
    """One that someone else keeps too is theirs."""
    kept = list(player.sheets.values_list("pk", flat=True))
    player.sheets.clear()
    delete_unkept(kept)


@receiver(data_requested)
def export_sheets(player: Player, **kwargs: Any) -> dict[str, Any]:
    sheets = in_batches(player.sheets.prefetch_related("hands", "adjustments").order_by("created_at"))
    return {"score_sheets": kwargs.get("gather", list)(map(_exported, sheets))}


def _exported(sheet: Sheet) -> dict[str, Any]:
    def columns(row: object, *names: str) -> dict[str, Any]:
        return {name: getattr(row, name) for name in names}

    return {
        **columns(sheet, "id", "names", "rules", "rules_name", "renege_penalty", "event_label", "created_at"),
        "hands": [
            columns(it, "position", "dealer", "bids", "tricks", "reneged", "is_removed") for it in sheet.hands.all()
        ],
        "adjustments": [
            columns(it, "position", "side", "points", "note", "is_removed") for it in sheet.adjustments.all()
        ],
    }
