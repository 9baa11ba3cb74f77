"""The moments of a hand that nobody should miss: spades broken, a nil lost, a set, and a bag penalty coming."""

from collections.abc import Iterator

from django.utils.translation import ngettext

from games.engine.bidding import contract_of
from games.engine.hand import Phase
from games.engine.scoring import Item, score_side, tricks_towards_contract
from games.engine.view import SeatView
from games.live.fragments import gettext as _
from games.tables.board.table_view import TableView

_NEAR = 2  # bags short of a penalty


def at_the_deal(table: TableView) -> Iterator[str]:
    for side in table.sides():
        if table.game.bags[side]:
            yield from _bag_warning(table, side, table.game.bags[side])


def in_the_play(before: TableView, after: TableView) -> Iterator[str]:
    then, now = before.game, after.game
    if now.broken and not then.broken and after.rules.spades_lead != "any":
        yield _("Spades are broken.")
    if now.tricks == then.tricks:
        return
    for seat, bid in enumerate(now.bids):
        if bid and bid.nil and now.tricks[seat] and not then.tricks[seat]:
            text = _("Your nil is lost.") if seat == after.you else _("%(name)s's nil is lost.")
            yield text % {"name": after.name(seat)}
    for side in after.sides():
        if _is_set(now, side) and not _is_set(then, side):
            text = _("Set: %(side)s can no longer make %(bid)d.")
            yield text % {"side": after.side_name(side), "bid": contract_of(after.rules, now.bids, side)}
        may_have_bags = now.phase is Phase.PLAYING and _has_spare_tricks(now, side)
        if may_have_bags and _bags(then, side) < min(_bags(now, side), after.rules.bag_limit):
            yield from _bag_warning(after, side, _bags(now, side))


def _is_set(view: SeatView, side: int) -> bool:
    at_most = tricks_towards_contract(view.rules, view.bids, view.tricks, side)
    at_most += view.rules.tricks_in_hand - sum(view.tricks)
    return at_most < contract_of(view.rules, view.bids, side)


def _has_spare_tricks(view: SeatView, side: int) -> bool:
    """Cheaper to ask than `_bags`, which scores the hand."""
    bids, tricks = view.bids, view.tricks
    return any(tricks[seat] > (bid.tricks if (bid := bids[seat]) else 0) for seat in view.rules.seats_of(side))


def _bags(view: SeatView, side: int) -> int:
    """Those that the side came with, and those of this hand so far."""
    lines = score_side(view.rules, view.bids, view.tricks, side, total=0, bags=0).lines
    return view.bags[side] + sum(line.count for line in lines if line.item is Item.BAGS)


def _bag_warning(table: TableView, side: int, bags: int) -> Iterator[str]:
    rules = table.rules
    short = rules.bag_limit - bags
    if not (rules.bag_limit and rules.bag_penalty) or short > _NEAR:
        return
    values = {"side": table.side_name(side), "count": short, "bags": rules.bag_limit, "points": rules.bag_penalty}
    if short <= 0:
        yield _("%(bags)d bags: %(side)s will lose %(points)d points.") % values
    else:
        yield (
            ngettext(
                "%(side)s: %(count)d more bag costs %(points)d points.",
                "%(side)s: %(count)d more bags cost %(points)d points.",
                short,
            )
            % values
        )
