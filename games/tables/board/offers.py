"""What the page offers beside the moves: a way to end the game early, and a hint."""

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


@dataclass(frozen=True)
class Hint(Fragment):
    template = "board/hint.html"
    table_id: str = ""
    turn: int = 0
    face_down: bool = False


def hint(table: TableView) -> Hint:
    if table.allows_hints and table.is_playing and table.to_act == table.seat:
        return Hint(table.id, table.turn, table.game.hand is None)
    return Hint()
