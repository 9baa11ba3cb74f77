"""All the fragments of the table page."""

from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from time import time

from django.utils.safestring import SafeString

from games.engine import Phase
from games.live.fragments import Fragment, fragment
from games.tables.board import cards, coach, offers, panels, scores, seats, tonight
from games.tables.board.delay import delay
from games.tables.board.table_view import TableView
from games.tables.models import Status

_setting = attrgetter(*(set(TableView._fields) - {"version", "turn", "game", "to_act", "deadline"}))


@fragment("board/turn.html", blanks=("turn",))
class Turn(Fragment):
    """The hidden field that ties each click to the moment at which it was made."""

    turn: int


@fragment("board/controls.html")
class Controls(Fragment):
    table_id: str
    status: Status
    can_leave: bool


@dataclass(frozen=True)
class Clock(Fragment):
    """What static/js/table/clock.js counts down from."""

    deadline: datetime | None
    seconds: int

    def html(self, language: str) -> SafeString:
        # The time left, because a device's own clock may be wrong. That changes, so it cannot be cached.
        left = f"{max(0.0, self.deadline.timestamp() - time()):.2f}" if self.deadline else ""
        attributes = f'data-left="{left}" data-full="{self.seconds:d}"'
        return SafeString(f'<input id="clock" hx-swap-oob="morph" type="hidden" {attributes}>')


@fragment("board/shuffle.html", blanks=("commitment",))
class Shuffle(Fragment):
    """Shows the seed's hash until the first deal, and asks the viewer's browser for its randomness."""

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
        "tonight": tonight.Tonight(tonight.wins_by_name(table)),
        "shuffle": Shuffle(table.commitment, table.game.phase is None and not table.is_over, table.may_shuffle),
        "offer": offers.offer(table),
        "hint": offers.hint(table),
        "undo": offers.undo(table),
        "clock": Clock(table.deadline, table.clock),
        "trick": cards.trick(table),
        "last_trick": cards.last_trick(table),
        "panel": panels.panel(table, sheet),
        "spotlight": seats.spotlight(table),
        "prompt": seats.prompt(table),
        "hand": cards.held_cards(table),
    }
    if table.terms.guided:
        page["coach"] = coach.coach(table)
    if table.terms.steady_bots:
        page["delay"] = delay(table)
    for seat in range(table.rules.players):
        page[f"seat_fan_{seat}"] = cards.fan(table, seat)
        page[f"seat_plate_{seat}"] = seats.plate(table, seat)
    return page


def changes(before: TableView | None, table: TableView) -> dict[str, Fragment]:
    """At least the fragments that differ between two views. Most moves are one more card, which touches few."""
    if before is None or not _only_cards_apart(before, table):
        return fragments(table)
    then, now = before.game, table.game
    page: dict[str, Fragment] = {
        "turn": Turn(table.turn),
        "clock": Clock(table.deadline, table.clock),
        "trick": cards.trick(table),
        "spotlight": seats.spotlight(table),
        "prompt": seats.prompt(table),
    }
    if table.seat in (then.to_act, now.to_act) or then.hand != now.hand or not then.plays:
        page |= {"hand": cards.held_cards(table), "hint": offers.hint(table)}
    if table.terms.steady_bots:
        page["delay"] = delay(table)
    if then.tricks != now.tricks:
        page |= {"scoreboard": scores.scoreboard(table, scores.sides_of(table)), "last_trick": cards.last_trick(table)}
    for seat in range(table.rules.players):
        if then.cards_held[seat] != now.cards_held[seat]:
            page[f"seat_fan_{seat}"] = cards.fan(table, seat)
        if then.tricks[seat] != now.tricks[seat] or (now.said and not then.plays):
            page[f"seat_plate_{seat}"] = seats.plate(table, seat)
    return page


def _only_cards_apart(before: TableView, table: TableView) -> bool:
    then, now = before.game, table.game
    same_hand = then.phase is now.phase is Phase.PLAYING and len(then.sheet) == len(now.sheet)
    return same_hand and not table.terms.guided and _setting(before) == _setting(table)


def page_context(table: TableView) -> dict[str, object]:
    page = fragments(table)
    return {"board": page, "seats": [fragment for name, fragment in page.items() if name.startswith("seat_")]}
