"""One moment of a replay, made of the live table's own fragments."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Bid, Draw, Hand, Look, Misdeal, Pass, Phase, Play, Say
from games.live.fragments import Fragment, fragment
from games.replays.timeline import Moment
from games.tables.board import bidding, cards, panels, scores, seats
from games.tables.board.table_view import TableView
from games.tables.models import By, Reason
from games.tables.wording.cards import bid_name, card_name, estimate_name


class OpenHand(NamedTuple):
    name: str
    colour: int
    to_act: bool
    faces: tuple[cards.Face, ...]


@fragment("replays/open_hands.html")
class OpenHands(Fragment):
    hands: tuple[OpenHand, ...]


@fragment("replays/caption.html")
class Caption(Fragment):
    hand: int
    text: str
    made_by: str


@fragment("replays/scored.html")
class Scored(Fragment):
    headline: str
    reason: str
    hand: scores.HandExplained | None


@fragment("replays/top_card.html")
class TopCard(Fragment):
    face: cards.Face


@fragment("replays/play_button.html")
class PlayButton(Fragment):
    can_play: bool


def fragments(moment: Moment, seat: int, face_up: bool) -> dict[str, Fragment]:
    """With `seat` at the bottom. Unless all are `face_up`, only what that seat could see."""
    table = moment.view(seat)
    sides = scores.sides_of(table)
    page: dict[str, Fragment] = {
        "scoreboard": scores.scoreboard(table, sides),
        "trick": cards.trick(table),
        "panel": bidding.thrown_in(table)
        if table.game.shown and not table.is_over
        else _top_card(table, moment, face_up),
        "score": _score(table, scores.score_sheet(table, sides)),
        "spotlight": seats.spotlight(table),
        "prompt": _caption(table, moment, face_up),
        "hand": _open_hands(table, moment) if face_up else cards.held_cards(table),
        "play_button": PlayButton(can_play=moment.state.game.outcome is None),
    }
    for number in range(table.rules.players):
        page[f"seat_fan_{number}"] = cards.fan(table, number)
        page[f"seat_plate_{number}"] = seats.plate(table, number)
    return page


def _open_hands(table: TableView, moment: Moment) -> OpenHands:
    hand, rules = moment.state.game.hand, table.rules
    assert hand is not None
    assert table.seat is not None
    hands = []
    for seat in rules.clockwise_after(table.seat - 1):
        faces = tuple(cards.face(table, card) for card in hand.held[seat])
        hands.append(OpenHand(table.name(seat), table.colour(rules.side_of(seat)), seat == table.to_act, faces))
    return OpenHands(tuple(hands))


def _top_card(table: TableView, moment: Moment, face_up: bool) -> Fragment:
    hand = moment.state.game.hand
    top = hand.stock[0] if face_up and hand and hand.stock else table.game.top_card
    return TopCard(cards.face(table, top)) if top else panels.NoPanel()


def _score(table: TableView, sheet: scores.ScoreSheet) -> Scored:
    last_hand = sheet.hands[-1] if table.game.phase is Phase.FINISHED else None
    if table.is_over:
        return Scored(panels.headline(table), str(Reason(table.reason).label), last_hand)
    return Scored(_("Hand %(number)d") % {"number": len(sheet.hands)} if last_hand else "", "", last_hand)


def _caption(table: TableView, moment: Moment, face_up: bool) -> Caption:
    number = len(table.game.sheet) + (table.game.phase is not Phase.FINISHED)
    if moment.seat is None:
        dealer = table.name(table.game.dealer or 0)
        return Caption(number, _("Game over") if table.is_over else _("%(name)s deals") % {"name": dealer}, "")
    made_for_them = moment.by != By.PERSON and table.seats[moment.seat].person is not None
    marks = {By.CLOCK.value: _("out of time"), By.BOT.value: _("by a bot"), By.SITE.value: _("forced")}
    marks[By.COPY.value] = _("copied")
    text = _deed(moment, face_up or moment.seat == table.seat) % {"name": table.name(moment.seat), **_objects(moment)}
    return Caption(number, text, marks[moment.by] if made_for_them else "")


def _objects(moment: Moment) -> dict[str, str]:
    match moment.action, moment.state.game.hand:
        case Bid() as bid, _:
            return {"bid": bid_name(bid)}
        case Say() as estimate, _:
            return {"estimate": estimate_name(estimate)}
        case Play(card) | Pass(card), _:
            return {"card": card_name(card)}
        case Draw(), Hand(discards=[*_earlier, last]):
            return {"card": card_name(last.card)}
    return {}


def _deed(moment: Moment, is_seen: bool) -> str:
    match moment.action:
        case Look():
            return _("%(name)s looks")
        case Bid(nil=False) if moment.state.rules.bids_as_team:
            return _("%(name)s bids %(bid)s for the side")
        case Bid():
            return _("%(name)s bids %(bid)s")
        case Say():
            return _("%(name)s has %(estimate)s")
        case Misdeal():
            return _("%(name)s calls a misdeal")
        case Play():
            return _("%(name)s plays the %(card)s")
        case Pass():
            return _("%(name)s passes the %(card)s") if is_seen else _("%(name)s passes a card")
        case Draw(keep) if is_seen:
            return _("%(name)s keeps one, loses the %(card)s") if keep else _("%(name)s drops the %(card)s")
    return _("%(name)s draws")
