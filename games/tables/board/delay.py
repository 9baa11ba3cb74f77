"""Why a table whose bots have no stand-in may stand still."""

from games.live.fragments import Fragment, fragment
from games.tables.board.table_view import TableView


@fragment("board/panels/delay.html", blanks=("turn",))
class Delay(Fragment):
    """Only a worker knows that its kernel is loading. So the page shows this when one bot's turn has lasted."""

    turn: int
    awaits_a_bot: bool


def delay(table: TableView) -> Delay:
    return Delay(table.turn, table.is_playing and table.to_act not in (None, table.seat))
