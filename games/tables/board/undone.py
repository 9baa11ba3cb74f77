"""What was taken back between two views of one hand, in words."""

from collections import Counter

from games.engine import Phase
from games.live.fragments import gettext as _
from games.tables.board.table_view import TableView
from games.tables.wording.cards import card_list

_MOST_NAMED = 2


def what_was_undone(before: TableView, after: TableView) -> str:
    if after.you is None:
        return _("A move is taken back.")
    returned = Counter(after.game.hand) - Counter(before.game.hand)
    if returned.total() > _MOST_NAMED:
        return _("You take back your last cards.")
    if returned:
        return _("You take back %(cards)s.") % {"cards": card_list(tuple(returned.elements()))}
    was_a_bid = after.game.phase is Phase.BIDDING and before.game.thrown_in_by != after.you
    return _("You take back your bid.") if was_a_bid else _("You take back your move.")
