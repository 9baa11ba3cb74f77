"""Score sheets in a few words."""

from games.engine import parse_rules
from games.sheets import keeping
from games.sheets.totals import add_up
from tests.games.tables.builders import guest

NAMES = ("Renée", "Björn", "Dana", "Kim", "Eve", "Fay", "Gus", "Hal")


def sheet_of(rules="classic", *hands, keeper=None, **options):
    """Each hand is as for `enter`. The sheet is given its `keeper`."""
    rules, keeper = parse_rules(rules), keeper or guest()
    sheet = keeping.start(keeper, rules, NAMES[: rules.players], **options)
    sheet.keeper = keeper
    for hand in hands:
        enter(sheet, hand)
    return sheet


def parts(hand):
    """From "3 nil 4 2 / 4 0 5 4", with "-" for no bid or no count."""
    bids, tricks = (part.split() for part in hand.split("/"))
    return [None if call == "-" else call for call in bids], [None if it == "-" else int(it) for it in tricks]


def enter(sheet, hand, **options):
    keeping.add_hand(sheet.keeper, sheet, len(add_up(sheet).game.sheet), *parts(hand), **options)


def totals(sheet):
    return add_up(sheet).game.standing.totals
