"""Scores on the page: the running totals, and each hand explained line by line."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.engine import Bid, HandScore, Item, Phase, Rules, contract_of, scoring
from games.engine.ending import sets_running, times_set
from games.engine.scoring import is_blind_contract, tricks_towards_contract
from games.live.fragments import Fragment, fragment, gettext as _
from games.tables.board.table_view import TableView
from games.tables.wording.cards import bid_name


class Side(NamedTuple):
    number: int
    name: str
    colour: int


@fragment("board/scores/bags.html")
class Bags(Fragment):
    count: int | None  # None where they are not counted


@fragment("board/scores/contract.html")
class Contract(Fragment):
    bid: int
    taken: int | None  # towards the contract; None until the play begins


@fragment("board/scores/sets.html")
class Sets(Fragment):
    """Each as (so far, the number that loses), where sets count."""

    in_all: tuple[int, int] | None = None
    in_a_row: tuple[int, int] | None = None


# There are few, and each keeps its HTML.
_bags, _contract, _sets = lru_cache(Bags), lru_cache(1024)(Contract), lru_cache(Sets)
_NO_SETS = Sets()


@fragment("board/scores/standing.html", blanks=("name", "total", "bags", "contract", "sets"))
class Standing(Fragment):
    colour: int
    name: str
    total: str
    bags: Bags
    contract: Contract
    sets: Sets = _NO_SETS


@fragment("board/scores/scoreboard.html", blanks=("standings",))
class Scoreboard(Fragment):
    standings: tuple[Standing, ...]
    sides: int
    in_teams: bool = False  # alone, a side's contract is on its plate
    target: int | None = None
    hands: int | None = None  # if their number is fixed
    is_last_hand: bool = False


@fragment("board/scores/score_line.html", blanks=("text", "points"))
class ScoreRow(Fragment):
    text: str
    points: str
    is_loss: bool


@fragment("board/scores/score_column.html", blanks=("name", "lines", "sum", "total", "bags"))
class ScoreColumn(Fragment):
    colour: int
    name: str
    lines: tuple[ScoreRow, ...]
    sum: ScoreRow
    total: str
    bags: Bags


@dataclass(frozen=True)
class HandExplained(Fragment):
    rules: Rules
    score: HandScore
    sides: tuple[Side, ...]
    names: tuple[str, ...]

    def html(self, language: str) -> SafeString:
        # Each is one viewer's own, and is kept for the whole game. So its HTML is put together only when it is sent.
        return SafeString(
            f'<div class="explained">{"".join(self._column(side).html(language) for side in self.sides)}</div>'
        )

    def _column(self, side: Side) -> ScoreColumn:
        score = self.score.sides[side.number]
        lines = tuple(_score_line(self._in_words(side.number, line), line.points) for line in score.lines)
        total, bags = with_minus_sign(score.total), _bags(score.bags if self.rules.bag_limit else None)
        return ScoreColumn(side.colour, side.name, lines, _score_line(_("This hand"), score.points), total, bags)

    def _in_words(self, side: int, line: scoring.ScoreLine) -> str:
        values: dict[str, object] = {"count": line.count, "bid": self.score.sides[side].contract}
        if is_blind_contract(self.rules, self.score.bids, side):
            values["bid"] = bid_name(Bid(self.score.sides[side].contract, blind=True))
        if line.seat is not None and (bid := self.score.bids[line.seat]):
            values |= {"name": self.names[line.seat], "nil": _("blind nil") if bid.blind else _("nil")}
        if line.item is Item.BAG_PENALTY:
            values["count"] = line.count * self.rules.bag_limit
        if line.item is Item.CONTRACT_SET and self.score.sides[side].is_penalised:
            return _("Set for a renege")
        if line.item is Item.BAGS and self.score.sides[side].was_set:
            text: str = ngettext("%(count)d bag, no points when set", "%(count)d bags, no points when set", line.count)
            return text % values
        return _sentence(line) % values


def _score_line(text: str, points: int) -> ScoreRow:
    return ScoreRow(text, with_sign(points), points < 0)


def _sentence(line: scoring.ScoreLine) -> str:
    match line.item:
        case Item.CONTRACT_MADE:
            return _("Bid %(bid)s, took %(count)d")
        case Item.CONTRACT_SET:
            return _("Set: bid %(bid)s, took %(count)d")
        case Item.NIL_MADE:
            return _("%(name)s made %(nil)s")
        case Item.NIL_FAILED:
            return _("%(name)s failed %(nil)s, taking %(count)d")
        case Item.BAGS:
            return ngettext("%(count)d bag", "%(count)d bags", line.count)
        case Item.BAG_PENALTY:
            return _("Penalty for reaching %(count)d bags")
        case Item.TRICKS:
            return ngettext("%(count)d book", "%(count)d books", line.count)
        case Item.BOSTON:
            return _("Boston")


@fragment("board/scores/sheet_entry.html", blanks=("hand",))
class SheetEntry(Fragment):
    number: int
    hand: HandExplained


@fragment("board/scores/score_sheet.html", blanks=("newest_first",))
class ScoreSheet(Fragment):
    newest_first: tuple[SheetEntry, ...]
    is_empty: bool

    @property
    def hands(self) -> list[HandExplained]:
        return [entry.hand for entry in reversed(self.newest_first)]


def with_minus_sign(value: int) -> str:
    """A true one, which is as wide as a digit."""
    return str(value).replace("-", "−")


def with_sign(value: int) -> str:
    return f"+{value}" if value > 0 else with_minus_sign(value)


def sides_of(table: TableView) -> tuple[Side, ...]:
    return tuple(Side(side, table.side_name(side), table.colour(side)) for side in table.sides())


def scoreboard(table: TableView, sides: tuple[Side, ...]) -> Scoreboard:
    view, rules = table.game, table.rules

    def standing(side: Side) -> Standing:
        playing = view.phase is Phase.PLAYING
        taken = tricks_towards_contract(rules, view.bids, view.tricks, side.number) if playing else None
        contract = 0 if view.phase is Phase.FINISHED else contract_of(rules, view.bids, side.number)
        total, bags = with_minus_sign(view.totals[side.number]), view.bags[side.number] if rules.bag_limit else None
        return Standing(side.colour, side.name, total, _bags(bags), _contract(contract, taken), sets(side.number))

    def sets(side: int) -> Sets:
        if rules.fixed_hands:
            return _NO_SETS
        in_all = (times_set(view.sheet, side), rules.max_sets) if rules.max_sets else None
        return _sets(in_all, (sets_running(view.sheet, side), rules.sets_in_a_row) if rules.sets_in_a_row else None)

    goal = rules.target, rules.fixed_hands, bool(table.last_hand) and not table.is_over
    return Scoreboard(tuple(map(standing, sides)), rules.sides, rules.team_size > 1, *goal)


def score_sheet(table: TableView, sides: tuple[Side, ...]) -> ScoreSheet:
    names = tuple(_("You") if seat == table.you else name for seat, name in enumerate(table.names))
    entries = [
        SheetEntry(number, HandExplained(table.rules, score, sides, names))
        for number, score in enumerate(table.game.sheet, 1)
    ]
    return ScoreSheet(tuple(reversed(entries)), is_empty=not entries)
