"""All the fragments of the table page."""

from dataclasses import dataclass

from games.live.fragments import Fragment
from games.tables.board import cards, panels, scores, seats
from games.tables.board.view import TableView
from games.tables.models import Status


@dataclass(frozen=True)
class Turn(Fragment):
    """The hidden field that ties each click to the moment at which it was made."""

    template = "board/turn.html"
    turn: int


@dataclass(frozen=True)
class Controls(Fragment):
    template = "board/controls.html"
    table_id: str
    status: Status
    can_leave: bool


def fragments(table: TableView) -> dict[str, Fragment]:
    sides = scores.sides_of(table)
    sheet = scores.score_sheet(table, sides)
    present = table.seat is not None and table.seats[table.seat].is_present
    page: dict[str, Fragment] = {
        "turn": Turn(table.turn),
        "controls": Controls(table.id, table.status, present and not table.is_over),
        "scoreboard": scores.scoreboard(table, sides),
        "sheet": sheet,
        "trick": cards.trick(table),
        "panel": panels.panel(table, sheet),
        "prompt": seats.prompt(table),
        "hand": cards.held_cards(table),
    }
    for seat in range(table.rules.players):
        page[f"seat_fan_{seat}"] = cards.fan(table, seat)
        page[f"seat_plate_{seat}"] = seats.plate(table, seat)
    return page


def page_context(table: TableView) -> dict[str, object]:
    page = fragments(table)
    return {"board": page, "seats": [fragment for name, fragment in page.items() if name.startswith("seat_")]}
