"""Adding a sheet up, by the engine's own scoring and ending."""

from typing import NamedTuple

from games.engine import Game
from games.engine.ending import leader
from games.engine.records.written import with_adjustment, with_hand
from games.sheets.models import Adjustment, Sheet, SheetHand


class ScoredRow(NamedTuple):
    """A row does not count if it was removed, or if a correction has ended the game before it."""

    row: SheetHand | Adjustment
    before: Game
    after: Game
    counts: bool


class Totals(NamedTuple):
    rows: tuple[ScoredRow, ...]
    game: Game

    @property
    def winner(self) -> int | None:
        """Or the leader of a game that is stopped early, as when time is called."""
        return self.game.outcome.winner if self.game.outcome else leader(self.game.standing.totals)


def add_up(sheet: Sheet) -> Totals:
    """In two queries, or none if its `hands` and `adjustments` were prefetched."""
    game, scored, is_past_the_end = Game.new(sheet.game_rules), [], False
    rows: list[SheetHand | Adjustment] = [*sheet.hands.all(), *sheet.adjustments.all()]
    for row in sorted(rows, key=lambda row: row.position):
        before = game
        is_past_the_end |= isinstance(row, SheetHand) and not row.is_removed and game.outcome is not None
        if counts := not (row.is_removed or is_past_the_end):
            game = (
                with_hand(game, row.written)
                if isinstance(row, SheetHand)
                else with_adjustment(game, row.side, row.points)
            )
        scored.append(ScoredRow(row, before, game, counts))
    return Totals(tuple(scored), game)
