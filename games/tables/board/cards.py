"""The cards on the page: the viewer's hand, the trick, and the backs of everyone else's."""

from functools import cache

from games.engine import DECKS, LOOK, SPADES, Card, Cards, Pass, Phase, Play, PlayRule, SeatCards, trick_winner
from games.live.fragments import Fragment, fragment, gettext as _
from games.players.preferences import SuitOrder
from games.tables.board.table_view import TableView
from games.tables.timing.schedule import TRICK_PAUSE, paced
from games.tables.wording.cards import card_name, one_of_suit


@fragment("board/cards/face.html")
class Face(Fragment):
    card: Card
    promoted: bool = False  # a trump that is not printed as a spade

    @property
    def name(self) -> str:
        return card_name(self.card)


@fragment("board/cards/held_card.html")
class HeldCard(Fragment):
    face: Face
    copy: int  # tells twins apart, so that each card keeps an id of its own
    action: str
    dimmed: bool
    received: bool


@fragment("board/cards/hand.html", blanks=("cards",))
class HeldCards(Fragment):
    cards: tuple[HeldCard, ...] = ()
    backs: int = 0
    can_look: bool = False
    why_not: str = ""  # said of a card that is tapped and cannot be played
    count: int = 0


@fragment("board/cards/played_card.html", blanks=("card", "face", "name"))
class PlayedCard(Fragment):
    card: Card
    face: Face
    spot: str
    name: str
    wins: bool


@fragment("board/cards/trick.html", blanks=("cards",))
class Trick(Fragment):
    cards: tuple[PlayedCard, ...] = ()
    taken_by: str = ""  # the winner's spot, once the trick is finished
    hold_ms: int = 0


class TakenCard(PlayedCard):
    template = "board/cards/taken_card.html"


@fragment("board/cards/last_trick.html", blanks=("cards",))
class LastTrick(Fragment):
    cards: tuple[PlayedCard, ...] = ()
    is_empty: bool = True


@fragment("board/cards/fan.html")
class Fan(Fragment):
    seat: int
    spot: str
    count: int


# There are few of these, and the very same object is quickest to compare and to print.
_fan = cache(Fan)


@cache
def _face(deck: str, card: Card) -> Face:
    return Face(card, DECKS[deck].is_trump(card) and not card.endswith(SPADES))


@cache
def _held_card(deck: str, card: Card, copy: int, action: str, dimmed: bool, received: bool) -> HeldCard:
    return HeldCard(_face(deck, card), copy, action, dimmed, received)


def face(table: TableView, card: Card) -> Face:
    return _face(table.rules.deck, card)


def held_cards(table: TableView) -> HeldCards:
    view = table.game
    if view.seat is None or table.is_over:
        return HeldCards()
    if view.hand is None:
        backs = view.cards_held[view.seat]
        return HeldCards(backs=backs, can_look=table.is_playing and LOOK in view.legal, count=backs)

    legal = view.legal if table.is_playing else ()
    actions = {action.card: str(action) for action in legal if isinstance(action, Play | Pass)}
    # Marked until the viewer's own first card: a bot may lead before they have been seen.
    fresh = () if view.received and any(seat == view.seat for seat, _card in view.plays) else view.received
    copies: dict[Card, int] = {}
    cards, deck = [], table.rules.deck
    for card in _in_order(table, view.hand):
        copy = copies[card] = copies.get(card, 0) + 1
        action = actions.get(card, "")
        dimmed = bool(actions) and not action
        cards.append(_held_card(deck, card, copy, action, dimmed, copy <= fresh.count(card)))
    return HeldCards(tuple(cards), why_not=_why_not(table), count=len(cards))


def _in_order(table: TableView, cards: Cards) -> Cards:
    order, deck = table.suit_order, table.rules.ranking
    if order == SuitOrder.ALTERNATING:
        return cards  # as the engine holds them
    way = -1 if order.startswith(SPADES) else 1
    return tuple(sorted(cards, key=lambda card: (order.index(deck.suit(card)), way * deck.rank(card))))


def _why_not(table: TableView) -> str:
    view = table.game
    if not table.is_playing:
        return _("A bot is holding your seat. Take it back first.")
    if view.phase in (Phase.BIDDING, Phase.DRAFTING):
        return _("No card is played until everyone has bid.")
    if table.to_act != table.seat:
        return _("It is not your turn.")
    rule = view.play_rule
    if rule is PlayRule.FOLLOW_SUIT and view.suit_led:
        return _("That would be a renege. Follow suit: play %(card)s.") % {"card": one_of_suit(view.suit_led)}
    if rule is PlayRule.LOWEST_CLUB:
        return _("You must play your lowest club to the first book.")
    if rule is PlayRule.NO_TRUMP_YET:
        return _("You cannot play a spade to the first book.")
    return _("You cannot lead a spade until spades are broken.") if rule is PlayRule.LEAD_NO_TRUMP else ""


def trick(table: TableView) -> Trick:
    """The trick in progress. A finished one stays until the next lead, or its last card would never be seen."""
    view = table.game
    if view.phase not in (Phase.PLAYING, Phase.FINISHED) or not view.plays:
        return Trick()
    plays = view.trick or view.plays[-table.rules.players :]
    winner = None if view.trick else trick_winner(table.rules, plays).seat
    cards = _played(PlayedCard, table, plays, winner)
    if winner is None:
        return Trick(cards)
    return Trick(cards, table.spot(winner), round(1000 * paced(TRICK_PAUSE, table.seats)))


def last_trick(table: TableView) -> LastTrick:
    view = table.game
    if plays := view.plays[: len(view.plays) - len(view.trick)][-table.rules.players :]:
        return LastTrick(_played(TakenCard, table, plays, trick_winner(table.rules, plays).seat), is_empty=False)
    return LastTrick()


def _played(kind: type[PlayedCard], table: TableView, plays: SeatCards, winner: int | None) -> tuple[PlayedCard, ...]:
    return tuple(
        kind(card, face(table, card), table.spot(seat), table.name(seat), seat == winner) for seat, card in plays
    )


def fan(table: TableView, seat: int) -> Fan:
    return _fan(seat, table.spot(seat), 0 if seat == table.seat or table.is_over else table.game.cards_held[seat])
