"""The moments of a hand that nobody should miss: spades broken, a nil lost, a set, a Boston, and bags mounting."""

from collections.abc import Iterator

from django.utils.translation import ngettext

from games.engine import Phase, SeatView, contract_of
from games.engine.scoring import bags_taken, contract_is_out_of_reach, is_boston, nil_has_failed
from games.engine.tricks import trumps_may_be_led
from games.live.fragments import gettext as _
from games.tables.board.table_view import TableView

_NEAR = 2  # bags short of a penalty


def at_the_deal(table: TableView) -> Iterator[str]:
    for side in table.sides():
        if table.game.bags[side]:
            yield from _bag_warning(table, side, table.game.bags[side])


def in_the_play(before: TableView, after: TableView) -> Iterator[str]:
    then, now, rules = before.game, after.game, after.rules
    if trumps_may_be_led(rules, now.broken) and not trumps_may_be_led(rules, then.broken):
        yield _("Spades are broken.")
    if now.tricks == then.tricks:
        return
    for seat, bid in enumerate(now.bids):
        if nil_has_failed(bid, now.tricks[seat]) and not nil_has_failed(bid, then.tricks[seat]):
            text = _("Your nil is lost.") if seat == after.you else _("%(name)s's nil is lost.")
            yield text % {"name": after.name(seat)}
    for side in after.sides():
        if is_boston(rules, now.tricks, side):
            yield _("Boston! %(side)s took every book.") % {"side": after.side_name(side)}
        if _is_set(now, side) and not _is_set(then, side):
            text = _("Set: %(side)s can no longer make %(bid)d.")
            yield text % {"side": after.side_name(side), "bid": contract_of(rules, now.bids, side)}
        if now.phase is Phase.PLAYING and (taken := bags_taken(rules, now.bids, now.tricks, side)):
            had, has = then.bags[side] + bags_taken(rules, then.bids, then.tricks, side), now.bags[side] + taken
            if had < min(has, rules.bag_limit):
                yield from _bag_warning(after, side, has)


def _is_set(view: SeatView, side: int) -> bool:
    return contract_is_out_of_reach(view.rules, view.bids, view.tricks, side)


def _bag_warning(table: TableView, side: int, bags: int) -> Iterator[str]:
    rules = table.rules
    short = rules.bag_limit - bags
    if not (rules.bag_limit and rules.bag_penalty) or short > _NEAR:
        return
    values = {"side": table.side_name(side), "count": short, "bags": rules.bag_limit, "points": rules.bag_penalty}
    warning = ngettext(
        "%(side)s: %(count)d more bag costs %(points)d points.",
        "%(side)s: %(count)d more bags cost %(points)d points.",
        short,
    )
    yield (warning if short > 0 else _("%(bags)d bags: %(side)s will lose %(points)d points.")) % values
