"""What ties one game to the next: who it would be played with, and the night's tally."""

from django.utils.translation import gettext as _

from games.live.fragments import Fragment, fragment
from games.tables.board.table_view import TableView

_MOST_NAMES = 3

Wins = tuple[tuple[str, int], ...]


@fragment("board/scores/tonight.html")
class Tonight(Fragment):
    wins: Wins


def wins_by_name(table: TableView) -> Wins:
    return tuple((table.side_name(side), table.wins[side]) for side in table.sides()) if table.wins else ()


def play_again(table: TableView) -> str:
    """The rematch's button. It names the other people, or else the bots."""
    others = [seat for seat in range(table.rules.players) if seat != table.seat and table.name(seat)]
    names = [table.name(seat) for seat in [seat for seat in others if table.seats[seat].person] or others]
    if not names:
        return _("Play again")
    if len(names) == 1:
        return _("Play again with %(name)s") % {"name": names[0]}
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [_("%(count)d others") % {"count": len(names) - _MOST_NAMES + 1}]
    return _("Play again with %(names)s and %(last)s") % {"names": ", ".join(names[:-1]), "last": names[-1]}
