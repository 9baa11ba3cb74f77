"""The parts of a sheet's page that keep themselves up to date. None of them ever holds the keeper's link.

A keeper gets them by the socket and in answer to a form. Each has the sheet's version, so that the older is dropped.
"""

from hashlib import sha256
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine import Game, contract_of
from games.engine.ending import sets_running, times_set
from games.engine.hand import Bids
from games.live.fragments import Fragment, fragment
from games.sheets import keeping
from games.sheets.models import Adjustment, Sheet, as_bids
from games.sheets.totals import ScoredRow, Totals
from games.sheets.web import wording
from games.sheets.web.ledger import ledger
from games.tables.board.scores import Bags, Contract, HandExplained, Sets, Side, Standing, with_minus_sign, with_sign
from games.tables.models import Reason


@fragment("sheets/live/marker.html", blanks=("version", "step", "pushes"))
class Marker(Fragment):
    """static/js/sheet.js reads it, to know when the keeper's pad and the event's part are out of date."""

    version: int
    step: str
    pushes: int
    is_over: bool


@fragment("sheets/live/title.html", blanks=("version", "title"))
class Heading(Fragment):
    version: int
    title: str


@fragment("sheets/live/scores.html", blanks=("version", "standings", "number", "dealer", "goal"))
class Scores(Fragment):
    version: int
    standings: tuple[Standing, ...]
    sides: int
    number: int
    dealer: str
    dealer_url: str  # for a keeper
    goal: str
    bids: tuple[tuple[str, str], ...]
    headline: str
    reason: str
    next_url: str = ""


class Button(NamedTuple):
    url: str
    label: str
    posts: bool


@fragment("sheets/live/row.html", blanks=("position", "title", "text", "explained"))
class Row(Fragment):
    position: int
    title: str
    text: str
    counts: bool
    button: Button | None
    explained: HandExplained | str = ""
    warnings: tuple[str, ...] = ()


@fragment("sheets/live/rows.html", blanks=("version", "newest_first"))
class Rows(Fragment):
    version: int
    newest_first: tuple[Row, ...]
    is_empty: bool


@fragment("sheets/live/rules.html", blanks=("version",))
class RulesInWords(Fragment):
    version: int
    sentences: tuple[str, ...]


def parts_of(sheet: Sheet, totals: Totals, is_keeper: bool, pushes: int = 0) -> dict[str, Fragment]:
    version, game = sheet.version, totals.game
    rows = tuple(_row(sheet, scored, is_keeper) for scored in reversed(totals.rows))
    return {
        "heading": Heading(version, wording.title_of(sheet)),
        "scores": _scores(sheet, game, is_keeper),
        "rows": Rows(version, rows, not rows),
        "ledger": ledger(sheet, totals),
        "rules": RulesInWords(version, tuple(wording.rules_of(sheet))),
        "marker": Marker(version, step_of(sheet, game), pushes, game.outcome is not None),
    }


def step_of(sheet: Sheet, game: Game) -> str:
    """It changes with whatever the keeper's pad is drawn from."""
    blind = [game.may_bid_blind(side) for side in range(game.rules.sides)]
    drawn_from = len(game.sheet), game.outcome, blind, sheet.bids, sheet.dealer, sheet.names, game.rules
    return sha256(repr((drawn_from, sheet.renege_penalty)).encode()).hexdigest()[:12]


def _scores(sheet: Sheet, game: Game, is_keeper: bool) -> Scores:
    rules = game.rules
    is_bid = sheet.bids and not (game.outcome or game.bids_itself)
    bids = as_bids(sheet.bids if is_bid else [None] * rules.players)
    goal = _("of %(fixed_hands)d") if rules.fixed_hands else _("to %(target)d")
    return Scores(
        version=sheet.version,
        standings=tuple(_standing(game, bids, side, name) for side, name in enumerate(sheet.side_names)),
        sides=rules.sides,
        number=len(game.sheet) + 1,
        dealer=sheet.names[sheet.dealer],
        dealer_url=reverse("sheet-dealer", args=[sheet.pk]) if is_keeper else "",
        goal=goal % rules.options(),
        bids=tuple(wording.who_bid(sheet, bids)),
        headline=wording.headline(sheet, game),
        reason=str(Reason(game.outcome.ending).label) if game.outcome else "",
        next_url=reverse("sheet", args=[sheet.next_game_id]) if sheet.next_game_id else "",
    )


def _standing(game: Game, bids: Bids, side: int, name: str) -> Standing:
    rules, (totals, bags), sets = game.rules, game.standing, Sets()
    if not rules.fixed_hands:
        in_all = (times_set(game.sheet, side), rules.max_sets) if rules.max_sets else None
        sets = Sets(in_all, (sets_running(game.sheet, side), rules.sets_in_a_row) if rules.sets_in_a_row else None)
    contract = Contract(contract_of(rules, bids, side), None)
    return Standing(
        side, name, with_minus_sign(totals[side]), Bags(bags[side] if rules.bag_limit else None), contract, sets
    )


def _row(sheet: Sheet, scored: ScoredRow, is_keeper: bool) -> Row:
    row, before, after, counts = scored
    button = _button(sheet, scored) if is_keeper else None
    why_not = _("Removed.") if row.is_removed else _("Not counted: the game had already ended.")
    if isinstance(row, Adjustment):
        text = f"{sheet.side_names[row.side]} {with_sign(row.points)}: {row.note}"
        return Row(row.position, _("Adjustment"), text if counts else f"{why_not} {text}", counts, button)
    if not counts:
        return Row(row.position, _("A hand"), f"{why_not} {wording.as_played(sheet, row)}", counts, button)
    score, sides = after.sheet[-1], tuple(Side(side, name, side) for side, name in enumerate(sheet.side_names))
    doubt = keeping.doubt_about(sheet, row, before)
    warnings = wording.renege_in(sheet, row, score), doubt and _("Check these bids: %(why)s") % {"why": doubt}
    title = _("Hand %(number)d") % {"number": len(after.sheet)}
    explained = HandExplained(after.rules, score, sides, tuple(sheet.names))
    return Row(
        row.position, title, wording.as_played(sheet, row), counts, button, explained, tuple(filter(None, warnings))
    )


def _button(sheet: Sheet, scored: ScoredRow) -> Button:
    args = sheet.pk, scored.row.position
    if scored.row.is_removed:
        return Button(reverse("sheet-put-back", args=args), _("Put back"), posts=True)
    if isinstance(scored.row, Adjustment):
        return Button(reverse("sheet-remove", args=args), _("Remove"), posts=True)
    return Button(reverse("sheet-correct", args=args), _("Correct"), posts=False)
