"""What the page offers beside the moves: a way to end the game early, a seat, and help against bots."""

from games.engine.certainty import winning_order
from games.live.fragments import Fragment, fragment
from games.tables.board.table_view import TableView
from games.tables.seats.asking import seats_to_ask_for
from games.tables.seats.private_links import has_guests


@fragment("board/offer.html")
class Offer(Fragment):
    table_id: str = ""
    can_claim: bool = False
    has_offered: bool = False
    offered_by: str = ""


@fragment("board/seat_offer.html")
class SeatOffer(Fragment):
    table_id: str
    free: tuple[tuple[int, str], ...]  # each seat on offer, and its bot's name
    promised: str  # the name of the bot whose seat the viewer is to have
    to_ask_for: tuple[tuple[int, str], ...] = ()  # each absent guest's seat, and their name
    asked_for: str = ""  # the name of the guest whose seat the viewer has asked for
    has_guests: bool = False  # one of whom the viewer may be, in another browser


@fragment("board/seat_request.html")
class SeatRequest(Fragment):
    table_id: str
    guest: str
    asker_id: int
    asker: str  # empty for a guest who goes by the same name, which anyone can


def offer(table: TableView) -> Offer | SeatOffer | SeatRequest:
    if table.seat is None and not table.is_over:
        free = tuple((seat, table.name(seat)) for seat, taker in table.handovers if taker is None)
        own = [table.name(seat) for seat, taker in table.handovers if taker and taker == table.player_id]
        absent = tuple((seat, table.name(seat)) for seat in seats_to_ask_for(table.terms, table.seats, table.absent))
        asked_for = "".join(table.name(seat) for seat, _person in table.asks)
        return SeatOffer(table.id, free, "".join(own[:1]), absent, asked_for, has_guests(table.terms, table.seats))
    if table.asks:
        seat, asker = table.asks[0]
        is_namesake = asker.is_guest and asker.name == table.name(seat)
        return SeatRequest(table.id, table.name(seat), asker.id, "" if is_namesake else asker.name)
    if not table.is_playing:
        return Offer()
    offered_by = " & ".join(table.name(seat) for seat in table.resigning if seat != table.seat)
    return Offer(table.id, table.can_claim, table.seat in table.resigning, offered_by)


@fragment("board/hint.html")
class Hint(Fragment):
    table_id: str = ""
    turn: int = 0
    face_down: bool = False
    has_the_rest: bool = False


def hint(table: TableView) -> Hint:
    if table.allows_hints and table.is_playing and table.to_act == table.seat:
        return Hint(table.id, table.turn, table.game.hand is None, bool(winning_order(table.game)))
    return Hint()


@fragment("board/undo.html")
class Undo(Fragment):
    table_id: str = ""
    is_possible: bool = False


def undo(table: TableView) -> Undo:
    return Undo(table.id, table.can_undo) if table.allows_undo and table.is_playing else Undo()
