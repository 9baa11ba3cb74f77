"""The name plates round the table, and the line that says what is happening."""

from functools import cache

from django.utils.translation import ngettext

from games.engine import Bid, Phase, PlayRule, Say
from games.engine.bidding import still_to_bid
from games.engine.passing import open_parcel
from games.engine.scoring import nil_has_failed
from games.live.fragments import Fragment, fragment, gettext as _
from games.tables.board.table_view import TableView
from games.tables.characters import face_of
from games.tables.models import Status
from games.tables.wording.cards import estimate_name, one_of_suit, table_talk
from games.tables.wording.rules import BOT_LEVELS


@fragment("board/seats/tally.html")
class Tally(Fragment):
    bid: Bid | None
    tricks: int | None  # None until the play begins
    is_final: bool = False  # only then is a nil made
    said: Say | None = None

    @property
    def said_in_words(self) -> str:
        return estimate_name(self.said) if self.said else ""

    @property
    def progress(self) -> str:
        if self.bid is None or self.tricks is None or not (self.tricks or self.is_final):
            return ""
        return "failed" if nil_has_failed(self.bid, self.tricks) else "made" if self.tricks >= self.bid.tricks else ""


@fragment("board/seats/talk.html")
class Talk(Fragment):
    """A bubble by the seat, in team bidding. The news tells a screen reader the same."""

    call: Bid | Say | None = None

    @property
    def text(self) -> str:
        return table_talk(self.call) if self.call else ""


_SILENCE = Talk()


@fragment("board/seats/plate.html", blanks=("seat", "spot", "colour", "name", "initial", "tally", "talk"))
class Plate(Fragment):
    seat: int
    spot: str
    colour: int
    name: str
    initial: str
    bot: str
    is_guest: bool
    is_viewer: bool
    is_partner: bool
    is_away: bool
    deals: bool
    tally: Tally
    talk: Talk = _SILENCE
    face: str = ""
    avatar: str = ""

    @property
    def bot_level(self) -> str:
        return str(BOT_LEVELS.get(self.bot, ""))


@fragment("board/seats/spotlight.html")
class Spotlight(Fragment):
    """Lights the plate of the seat to act, so that a turn can pass without two plates being sent."""

    spot: str


@fragment("board/seats/open_seat.html")
class OpenSeat(Fragment):
    table_id: str
    seat: int
    spot: str
    colour: int
    team: int | None  # counted from 1, where sides are teams
    with_viewer: bool
    partners: str
    viewer_seated: bool
    can_sit: bool


@fragment("board/seats/prompt.html", blanks=("text",))
class Prompt(Fragment):
    text: str
    yours: bool


_tally, _spotlight = cache(Tally), cache(Spotlight)  # there are few, and each keeps its HTML


def plate(table: TableView, seat: int) -> Plate | OpenSeat:
    view, rules = table.game, table.rules
    side, spot = rules.side_of(seat), table.spot(seat)
    if table.seats[seat].is_open:
        partners = " & ".join(
            filter(None, (table.name(other) for other in rules.partners_of(seat) if other != table.seat))
        )
        team, is_seated = side + 1 if rules.team_size > 1 else None, table.seat is not None
        return OpenSeat(
            table.id, seat, spot, table.colour(side), team, side == table.side, partners, is_seated, not table.is_over
        )

    person, bot = table.seats[seat]
    tricks = view.tricks[seat] if view.phase in (Phase.PLAYING, Phase.FINISHED) else None
    bid, said = view.bids[seat], view.said[seat] if view.said else None
    if said and tricks is not None:
        bid = said = None  # a side's contract is no measure of one seat's tricks. The scoreboard has it
    return Plate(
        seat=seat,
        spot=spot,
        colour=table.colour(side),
        name=table.name(seat),
        initial=table.name(seat)[:1].upper(),
        bot=bot,
        is_guest=person is not None and person.is_guest,
        is_viewer=seat == table.you,
        is_partner=table.you not in (None, seat) and side == table.side,
        is_away=table.is_away(seat),
        deals=seat == view.dealer,
        tally=_tally(bid, tricks, view.phase is Phase.FINISHED, said),
        talk=_talk(table, seat),
        face="" if person else face_of(table.name(seat)),
        avatar=person.avatar if person else "",
    )


def _talk(table: TableView, seat: int) -> Talk:
    """An estimate stays up until its side has bid, and a bid until the first card."""
    view = table.game
    if not view.said or view.plays or table.to_act is None:
        return _SILENCE
    return Talk(view.said[seat] if still_to_bid(table.rules, view.bids, seat) else view.bids[seat])


def spotlight(table: TableView) -> Spotlight:
    return _spotlight("" if table.to_act is None else table.spot(table.to_act))


def prompt(table: TableView) -> Prompt:
    seat = table.to_act
    if table.status == Status.WAITING:
        missing = sum(occupant.is_open for occupant in table.seats)
        text = ngettext("Waiting for %(count)d more player", "Waiting for %(count)d more players", missing)
        return Prompt(text % {"count": missing}, yours=False)
    if table.is_paused and not table.is_over:
        return Prompt(_("Paused until someone comes back"), yours=False)
    if table.game.phase is None and not table.is_over:
        return Prompt(_("Shuffling"), yours=False)
    if seat is None:
        return Prompt(_("Game over") if table.is_over else _("The next hand is on its way"), yours=False)
    if seat == table.seat and table.is_playing:
        return Prompt(_your_turn(table), yours=True)
    return Prompt(_their_turn(table) % {"name": table.name(seat)}, yours=False)


def _your_turn(table: TableView) -> str:
    view = table.game
    match view.phase:
        case Phase.DRAFTING:
            return _("Your turn to draw")
        case Phase.BIDDING:
            if not view.said or view.seat is None:
                return _("Your turn to bid")
            return _("Bid for your side") if view.said[view.seat] else _("Say what you have")
        case Phase.PASSING:
            assert view.dealer is not None
            parcel = open_parcel(table.rules, view.bids, view.dealer, view.cards_passed)
            assert parcel is not None
            left = parcel.span.stop - view.cards_passed
            text = ngettext("Pass %(count)d card to %(name)s", "Pass %(count)d cards to %(name)s", left)
            return text % {"count": left, "name": table.name(parcel.receiver)}
    if view.play_rule is PlayRule.LOWEST_CLUB:
        return _("Play your lowest club")
    if (led := view.suit_led) is None:
        return _("You won the book. Your lead") if view.plays else _("Your lead")
    if view.play_rule is PlayRule.FOLLOW_SUIT:
        return _("Your turn: play %(card)s") % {"card": one_of_suit(led)}
    if view.play_rule is PlayRule.NO_TRUMP_YET:
        return _("Play anything but a spade")
    return _("Your turn: play any card")


def _their_turn(table: TableView) -> str:
    view = table.game
    match view.phase:
        case Phase.DRAFTING:
            return _("%(name)s is drawing")
        case Phase.BIDDING:
            return _("%(name)s is bidding")
        case Phase.PASSING:
            return _("%(name)s is passing cards")
    if view.trick:
        return _("%(name)s to play")
    return _("%(name)s won the book") if view.plays else _("%(name)s to lead")
