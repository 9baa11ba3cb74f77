"""All the fragments of the table page."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.live.fragments import Fragment
from games.tables.board import cards, coach, offers, panels, scores, seats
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


@dataclass(frozen=True)
class Clock(Fragment):
    """What static/js/table/clock.js counts down from."""

    deadline: datetime | None
    seconds: int

    def __str__(self) -> SafeString:
        # The time left, because a device's own clock may be wrong. That changes, so it cannot be cached.
        left = max(0.0, (self.deadline - timezone.now()).total_seconds()) if self.deadline else None
        return format_html(
            '<input id="clock" hx-swap-oob="morph" type="hidden" data-left="{}" data-full="{}">',
            "" if left is None else f"{left:.2f}",
            self.seconds,
        )


@dataclass(frozen=True)
class Shuffle(Fragment):
    """Shows the seed's hash until the first deal, and asks the viewer's browser for its randomness."""

    template = "board/shuffle.html"
    commitment: str
    is_shown: bool
    is_wanted: bool


def fragments(table: TableView) -> dict[str, Fragment]:
    sides = scores.sides_of(table)
    sheet = scores.score_sheet(table, sides)
    present = table.seat is not None and table.seats[table.seat].is_present
    page: dict[str, Fragment] = {
        "turn": Turn(table.turn),
        "controls": Controls(table.id, table.status, present and not table.is_over),
        "scoreboard": scores.scoreboard(table, sides),
        "sheet": sheet,
        "shuffle": Shuffle(table.commitment, table.game.phase is None and not table.is_over, table.may_shuffle),
        "offer": offers.offer(table),
        "hint": offers.hint(table),
        "clock": Clock(table.deadline, table.clock),
        "trick": cards.trick(table),
        "last_trick": cards.last_trick(table),
        "panel": panels.panel(table, sheet),
        "prompt": seats.prompt(table),
        "hand": cards.held_cards(table),
    }
    if table.guided:
        page["coach"] = coach.coach(table)
    for seat in range(table.rules.players):
        page[f"seat_fan_{seat}"] = cards.fan(table, seat)
        page[f"seat_plate_{seat}"] = seats.plate(table, seat)
    return page


def page_context(table: TableView) -> dict[str, object]:
    page = fragments(table)
    return {"board": page, "seats": [fragment for name, fragment in page.items() if name.startswith("seat_")]}
