"""The panels of the bidding: looking, a bid, an estimate for a partner, and a hand that is thrown in."""

from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import LOOK, MISDEAL, NIL, Bid, Say
from games.live.fragments import Fragment, fragment
from games.tables.board.cards import Face, face
from games.tables.board.table_view import TableView
from games.tables.wording.cards import bid_name, estimate_name, table_talk


@fragment("board/panels/face_down.html")
class FaceDown(Fragment):
    table_id: str
    blind_bids: tuple[Bid, ...]
    blind_nil: int
    your_turn: bool


@fragment("board/panels/bidding.html", blanks=("recap",))
class Bidding(Fragment):
    bids: tuple[Bid, ...]
    may_call_misdeal: bool = False
    for_the_side: bool = False
    recap: str = ""  # of what the partners said


class Choice(NamedTuple):
    estimate: Say
    talk: str


@fragment("board/panels/estimating.html")
class Estimating(Fragment):
    by_sure_tricks: tuple[tuple[int, tuple[Choice, ...]], ...]
    usual: int  # the number that is chosen to begin with
    may_go_nil: bool
    may_call_misdeal: bool


@fragment("board/panels/thrown_in.html", blanks=("headline", "cards"))
class ThrownIn(Fragment):
    headline: str
    cards: tuple[Face, ...]
    table_to_hurry: str  # its id, for someone who plays alone


def bidding_panel(table: TableView) -> Fragment | None:
    legal, rules = table.game.legal, table.rules
    bids = tuple(action for action in legal if isinstance(action, Bid))
    if LOOK in legal:
        return FaceDown(table.id, bids, rules.blind_nil, table.to_act == table.seat)
    if choices := [Choice(action, table_talk(action)) for action in legal if isinstance(action, Say)]:
        rows = tuple((sure, tuple(row)) for sure, row in groupby(choices, lambda choice: choice.estimate.sure))
        return Estimating(rows, rules.tricks_in_hand // rules.players, NIL in bids, MISDEAL in legal)
    if bids and rules.bids_as_team:
        return Bidding(bids, for_the_side=True, recap=_recap(table))
    return Bidding(bids, MISDEAL in legal) if bids else None


def thrown_in(table: TableView, table_to_hurry: str = "") -> ThrownIn:
    return ThrownIn(misdeal_call(table), tuple(face(table, card) for card in table.game.shown), table_to_hurry)


def misdeal_call(table: TableView) -> str:
    seat = table.game.thrown_in_by
    assert seat is not None
    text = _("You call a misdeal") if seat == table.you else _("%(name)s calls a misdeal")
    return text % {"name": table.name(seat)}


def _recap(table: TableView) -> str:
    assert table.seat is not None
    said, (partner,) = table.game.said, table.rules.partners_of(table.seat)
    own, theirs, nil = said[table.seat], said[partner], table.game.bids[partner]
    assert own is not None
    if nil:
        text = _("You have %(estimate)s, and %(name)s is going %(nil)s.")
        return text % {"estimate": estimate_name(own), "name": table.name(partner), "nil": bid_name(nil)}
    assert theirs is not None
    together = Say(own.sure + theirs.sure, own.possibles + theirs.possibles)
    return _("Together: %(estimate)s.") % {"estimate": estimate_name(together)}
