"""What is written on a sheet, in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _, ngettext

from games.engine import Game, HandScore
from games.engine.hand import Bids
from games.engine.records.written import Penalty
from games.engine.scoring import tricks_of
from games.sheets.models import Sheet, SheetHand
from games.tables.wording.cards import bid_name
from games.tables.wording.rules import describe, rules_title


def title_of(sheet: Sheet) -> str:
    return sheet.rules_name or rules_title(sheet.game_rules)


def rules_of(sheet: Sheet) -> list[str]:
    if sheet.renege_penalty == Penalty.SET:
        renege = _("A side that reneges is set, and its books earn nothing.")
    else:
        renege = _("A side that reneges gives three of its books to the side that it wronged.")
    return [*describe(sheet.game_rules), renege]


def headline(sheet: Sheet, game: Game) -> str:
    """Empty until the game is over."""
    if game.outcome is None:
        return ""
    if game.outcome.winner is None:
        return _("A tie")
    text = _("%(side)s win") if game.rules.team_size > 1 else _("%(side)s wins")
    return text % {"side": sheet.side_names[game.outcome.winner]}


def bids_of(bids: Bids, seats: Iterable[int]) -> str:
    """A side's, as in "7" or "4 + nil"."""
    made = [bid for seat in seats if (bid := bids[seat])]
    numbers = [bid.tricks for bid in made if not (bid.nil or bid.blind)]
    return " + ".join([str(sum(numbers))] * bool(numbers) + [bid_name(bid) for bid in made if bid.nil or bid.blind])


def who_bid(sheet: Sheet, bids: Bids) -> list[tuple[str, str]]:
    """A bid that stands for its whole side goes by the side's name."""
    return _by_name(sheet, [bid_name(bid) if bid else None for bid in bids])


def as_played(sheet: Sheet, hand: SheetHand) -> str:
    def listed(pairs: list[tuple[str, str]]) -> str:
        return ", ".join(f"{name} ({value})" for name, value in pairs)

    bids = listed(who_bid(sheet, hand.written.bids))
    books = listed(_by_name(sheet, [None if count is None else str(count) for count in hand.tricks]))
    text = (
        _("%(dealer)s dealt. Bids: %(bids)s. Books: %(books)s.") if bids else _("%(dealer)s dealt. Books: %(books)s.")
    )
    return text % {"dealer": sheet.names[hand.dealer], "bids": bids, "books": books}


def renege_in(sheet: Sheet, hand: SheetHand, score: HandScore) -> str:
    if (renege := hand.written.renege) is None:
        return ""
    rules, names = sheet.game_rules, sheet.side_names
    taken = tuple(count or 0 for count in hand.tricks)
    lost = tricks_of(rules, taken, renege.side) - tricks_of(rules, score.tricks, renege.side)
    if renege.penalty is Penalty.SET:
        text = _("%(side)s reneged against %(other)s. The penalty is a set.")
    else:
        text = ngettext(
            "%(side)s reneged against %(other)s, and gave up %(count)d book.",
            "%(side)s reneged against %(other)s, and gave up %(count)d books.",
            lost,
        )
    return text % {"side": names[renege.side], "other": names[renege.against], "count": lost}


def _by_name(sheet: Sheet, by_seat: list[str | None]) -> list[tuple[str, str]]:
    rules, sides = sheet.game_rules, sheet.side_names

    def name(seat: int) -> str:
        is_own = any(by_seat[partner] for partner in rules.partners_of(seat))
        return str(sheet.names[seat]) if is_own else sides[rules.side_of(seat)]

    return [(name(seat), value) for seat, value in enumerate(by_seat) if value]
