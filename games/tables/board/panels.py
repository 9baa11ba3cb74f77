"""The panel in the middle of the table. There is at most one at a time."""

from django.utils.translation import gettext as _

from games.engine import Phase
from games.live.fragments import Fragment, fragment
from games.tables.board.bidding import bidding_panel, thrown_in
from games.tables.board.cards import Face, face
from games.tables.board.scores import HandExplained, ScoreSheet
from games.tables.board.table_view import TableView
from games.tables.board.tonight import Wins, play_again, wins_by_name
from games.tables.models import Reason, Status
from games.tables.play.opening import DEFAULT_BOT
from games.tables.terms import Leaving
from games.tables.wording.rules import BOT_LEVELS


@fragment("board/panels/none.html")
class NoPanel(Fragment):
    pass


@fragment("board/panels/waiting.html")
class Waiting(Fragment):
    levels = BOT_LEVELS
    default_level = DEFAULT_BOT
    table_id: str
    is_host: bool
    is_seated: bool
    host_name: str


@fragment("board/panels/drafting.html")
class Drafting(Fragment):
    top: Face | None
    discarded: Face | None


@fragment("board/panels/away.html")
class Away(Fragment):
    table_id: str
    rated: bool
    goes_on: bool = False


@fragment("board/panels/hand_over.html", blanks=("explained",))
class HandOver(Fragment):
    number: int
    explained: HandExplained
    table_to_hurry: str  # its id, for someone who plays alone


@fragment("board/panels/result.html")
class Result(Fragment):
    table_id: str
    headline: str
    reason: str
    won: bool
    last_hand: HandExplained | None
    can_rematch: bool
    rematch_offered: bool
    event_url: str
    had_company: bool
    has_replay: bool
    guided: bool
    play_again: str = ""
    wins: Wins = ()
    assisted: bool = False
    has_numbers: bool = False


def panel(table: TableView, sheet: ScoreSheet) -> Fragment:
    view = table.game
    if table.status == Status.WAITING:
        return Waiting(table.id, table.is_host, table.seat is not None, table.host_name)
    if table.is_over:
        return _result(table, sheet)
    if table.seat is not None and not table.is_playing:
        return Away(table.id, table.terms.rated, table.terms.leaving is Leaving.GOES_ON)
    if view.phase in (Phase.FINISHED, Phase.THROWN_IN):
        to_hurry = table.id if table.is_playing and sum(seat.is_present for seat in table.seats) == 1 else ""
        if view.phase is Phase.THROWN_IN:
            return thrown_in(table, to_hurry)
        return HandOver(len(sheet.hands), sheet.hands[-1], to_hurry)
    if view.phase is Phase.DRAFTING and table.seat is not None:
        top, discarded = view.top_card, view.discarded[-1:]
        return Drafting(face(table, top) if top else None, face(table, *discarded) if discarded else None)
    return bidding_panel(table) or NoPanel()


def headline(table: TableView) -> str:
    if table.status == Status.ABORTED:
        return _("This table has closed")
    if table.terms.solo:
        return _("Game over") if table.is_replay or table.seat is None else _("Your result")
    if table.winner is None:
        return _("Nobody wins") if table.reason == Reason.FORFEIT else _("A tie")
    if table.winner == table.side and not table.is_replay:
        return _("Your side wins!") if table.terms.rated else _("You win!")  # a leaver's rating falls either way
    text = _("%(side)s win") if table.rules.team_size > 1 else _("%(side)s wins")
    return text % {"side": table.side_name(table.winner)}


def _result(table: TableView, sheet: ScoreSheet) -> Result:
    return Result(
        table_id=table.id,
        headline=headline(table),
        reason=str(Reason(table.reason).label),
        won=table.winner is not None and table.winner == table.side and not table.terms.solo,
        last_hand=sheet.hands[-1] if table.game.phase is Phase.FINISHED else None,
        can_rematch=table.seat is not None and table.terms.rematch,
        guided=table.terms.guided,
        assisted=table.assisted,
        event_url=table.event_url,
        has_replay=table.game.phase is not None and not table.terms.solo,  # its event offers one, once it may be seen
        had_company=table.seat is not None and sum(bool(seat.person) for seat in table.seats) > 1,
        rematch_offered=table.rematch_offered,
        play_again=play_again(table),
        wins=wins_by_name(table),
        has_numbers=table.you is not None and table.status == Status.FINISHED and not table.terms.practice,
    )
