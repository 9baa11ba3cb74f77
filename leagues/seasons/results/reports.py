"""A score sheet as an event's result: what a league's match and a hall's game have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet
from games.sheets.totals import add_up
from leagues.pairing.states import Change, State, allows


class Score(NamedTuple):
    """A game can be won with fewer points, so the winner goes with them. A ruling may give no points."""

    points: tuple[int, ...]
    winner: int | None

    @property
    def stamp(self) -> str:
        """A form carries that of the score which it stood under, so that nobody agrees to one they have not seen."""
        return f"{','.join(map(str, self.points))}/{'' if self.winner is None else self.winner}"


class Reading(NamedTuple):
    score: Score
    is_over: bool


def read(sheet: Sheet | None) -> Reading | None:
    """None until a hand has been played."""
    if sheet is None or not (totals := add_up(sheet)).game.sheet:
        return None
    return Reading(Score(tuple(totals.game.standing.totals), totals.winner), totals.game.outcome is not None)


def score_to_send(keeper: Player | None, sheet: Sheet | None, shown: str) -> Score:
    if sheet is None:
        raise Refused(_("This score sheet has been deleted."))
    keeping.require_keeper(keeper, sheet)
    if (reading := read(sheet)) is None:
        raise Refused(_("The sheet has no hands yet."))
    if reading.score.stamp != shown:
        raise Refused(_("The sheet has changed since you looked. Check the score, and send it again."))
    return reading.score


def score_to_answer(sent: Score | None, shown: str) -> Score:
    if sent is None:
        raise Refused(_("No result is waiting to be confirmed."))
    if sent.stamp != shown:
        raise Refused(_("The result has been entered again since you looked. Check the new one."))
    return sent


class Side(NamedTuple):
    name: str
    people: str  # as the sheet has them, which knows no teams


@dataclass(frozen=True)
class Progress:
    """How far a result has got, and what one visitor can do about it."""

    state: State
    sides: Sequence[Side]
    on_sheet: Reading | None
    result: Score | None  # as it was sent, or as it is final
    sent_by: int | None  # a side
    is_sender: bool  # a keeper who plays in it
    is_other_side: bool
    needs_a_winner: bool = False

    @property
    def sender(self) -> str:
        return "" if self.sent_by is None else self.sides[self.sent_by].name

    @property
    def other_sides(self) -> list[str]:
        return [side.name for number, side in enumerate(self.sides) if number != self.sent_by]

    @property
    def differs(self) -> bool:
        """Whether the sheet says something else than the result does."""
        if not (self.result and self.on_sheet):
            return False
        score = self.on_sheet.score
        return score != self.result if self.result.points else score.winner != self.result.winner

    @property
    def can_send(self) -> bool:
        is_sent = self.state == State.REPORTED and not self.differs
        return self.is_sender and self.on_sheet is not None and allows(self.state, Change.REPORT) and not is_sent

    @property
    def can_answer(self) -> bool:
        return self.is_other_side and allows(self.state, Change.CONFIRM)

    @property
    def lacks_a_winner(self) -> bool:
        return self.needs_a_winner and self.on_sheet is not None and self.on_sheet.score.winner is None

    @property
    def result_rows(self) -> list[tuple[Side, int | None, bool]]:
        return self._rows(self.result)

    @property
    def sheet_rows(self) -> list[tuple[Side, int | None, bool]]:
        return self._rows(self.on_sheet.score if self.on_sheet else None)

    def _rows(self, score: Score | None) -> list[tuple[Side, int | None, bool]]:
        """Each side, its points, and whether it has won."""
        if score is None:
            return []
        return [
            (side, score.points[number] if score.points else None, number == score.winner)
            for number, side in enumerate(self.sides)
        ]
