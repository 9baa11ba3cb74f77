"""The strip above the felt that offers a way to end the game early."""

from dataclasses import dataclass

from games.live.fragments import Fragment
from games.tables.board.view import TableView


@dataclass(frozen=True)
class Offer(Fragment):
    template = "board/offer.html"
    table_id: str = ""
    can_claim: bool = False
    has_offered: bool = False
    offered_by: str = ""


def offer(table: TableView) -> Offer:
    if not table.is_playing:
        return Offer()
    offered_by = " & ".join(table.name(seat) for seat in table.resigning if seat != table.seat)
    return Offer(table.id, table.can_claim, table.seat in table.resigning, offered_by)
