"""The sheet as it is printed: a line a hand, oldest first, with room to go on in pencil."""

from games.engine import HandScore
from games.engine.scoring import tricks_of
from games.live.fragments import Fragment, fragment
from games.sheets.models import Adjustment, Sheet, SheetHand
from games.sheets.totals import ScoredRow, Totals
from games.sheets.web.wording import bids_of, renege_in
from games.tables.board.scores import with_minus_sign, with_sign

_LINES = 12
_MOST_SIDES_IN_FULL = 4


@fragment("sheets/live/ledger_cells.html", blanks=("bid", "books", "points", "bags", "total"))
class Cells(Fragment):
    in_full: bool
    bid: str = ""
    books: str = ""
    points: str = ""
    bags: str = ""
    total: str = ""


@fragment("sheets/live/ledger_line.html", blanks=("number", "cells"))
class Line(Fragment):
    number: str
    cells: tuple[Cells, ...]
    note: str = ""
    columns: int = 0


@fragment("sheets/live/ledger.html", blanks=("version", "lines"))
class Ledger(Fragment):
    version: int
    sides: tuple[str, ...]
    in_full: bool
    lines: tuple[Line, ...]


def ledger(sheet: Sheet, totals: Totals) -> Ledger:
    game, in_full = totals.game, totals.game.rules.sides <= _MOST_SIDES_IN_FULL
    lines = [_line(sheet, scored, in_full) for scored in totals.rows if scored.counts]
    to_come = () if game.outcome else range(len(game.sheet), game.rules.fixed_hands or max(_LINES, len(game.sheet) + 3))
    lines += [Line(str(number + 1), (Cells(in_full),) * game.rules.sides) for number in to_come]
    return Ledger(sheet.version, tuple(sheet.side_names), in_full, tuple(lines))


def _line(sheet: Sheet, scored: ScoredRow, in_full: bool) -> Line:
    row, after, sides = scored.row, scored.after, range(scored.after.rules.sides)
    columns = len(sides) * (5 if in_full else 3)
    if isinstance(row, Adjustment):
        cells = tuple(
            Cells(in_full, points=with_sign(row.points), total=with_minus_sign(after.standing.totals[side]))
            if side == row.side
            else Cells(in_full)
            for side in sides
        )
        return Line("±", cells, f"{sheet.side_names[row.side]} {with_sign(row.points)}: {row.note}", columns)
    cells = tuple(_cells(sheet, row, after.sheet[-1], side, in_full) for side in sides)
    return Line(str(len(after.sheet)), cells, renege_in(sheet, row, after.sheet[-1]), columns)


def _cells(sheet: Sheet, hand: SheetHand, score: HandScore, side: int, in_full: bool) -> Cells:
    rules, own = sheet.game_rules, score.sides[side]
    books = tricks_of(rules, tuple(count or 0 for count in hand.tricks), side)
    bid, bags = bids_of(score.bids, rules.seats_of(side)), str(own.bags) if rules.bag_limit else ""
    return Cells(in_full, bid, str(books), with_sign(own.points), bags, with_minus_sign(own.total))
