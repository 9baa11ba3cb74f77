"""The cards on the page: the viewer's hand, the trick, and the backs of everyone else's."""

from collections import Counter
from dataclasses import dataclass

from games.engine.actions import LOOK, Pass, Play
from games.engine.cards import SPADES, Card, card_name
from games.engine.hand import Phase
from games.engine.tricks import trick_winner
from games.live.fragments import Fragment
from games.tables.board.view import TableView
from games.tables.schedule import TRICK_PAUSE, paced


@dataclass(frozen=True)
class Face(Fragment):
    template = "board/face.html"
    card: Card
    promoted: bool = False  # a trump that is not printed as a spade

    @property
    def name(self) -> str:
        return card_name(self.card)


@dataclass(frozen=True)
class HeldCard(Fragment):
    template = "board/held_card.html"
    face: Face
    copy: int  # tells twins apart, so that each card keeps an id of its own
    action: str
    dimmed: bool
    received: bool


@dataclass(frozen=True)
class HeldCards(Fragment):
    template = "board/hand.html"
    cards: tuple[HeldCard, ...] = ()
    backs: int = 0
    can_look: bool = False

    @property
    def count(self) -> int:
        return len(self.cards) or self.backs


@dataclass(frozen=True)
class PlayedCard(Fragment):
    template = "board/played_card.html"
    face: Face
    spot: str
    wins: bool


@dataclass(frozen=True)
class Trick(Fragment):
    template = "board/trick.html"
    cards: tuple[PlayedCard, ...] = ()
    taken_by: str = ""  # the winner's spot, once the trick is finished
    hold_ms: int = 0


@dataclass(frozen=True)
class Fan(Fragment):
    template = "board/fan.html"
    seat: int
    spot: str
    count: int


def face(table: TableView, card: Card) -> Face:
    return Face(card, table.rules.ranking.is_trump(card) and not card.endswith(SPADES))


def held_cards(table: TableView) -> HeldCards:
    view = table.game
    if view.seat is None or table.is_over:
        return HeldCards()
    if view.hand is None:
        return HeldCards(backs=view.cards_held[view.seat], can_look=table.is_playing and LOOK in view.legal)

    legal = view.legal if table.is_playing else ()
    actions = {action.card: str(action) for action in legal if isinstance(action, Play | Pass)}
    fresh = Counter(() if view.plays else view.received)
    copies: Counter[Card] = Counter()
    cards = []
    for card in view.hand:
        copies[card] += 1
        action = actions.get(card, "")
        dimmed = bool(actions) and not action
        cards.append(HeldCard(face(table, card), copies[card], action, dimmed, copies[card] <= fresh[card]))
    return HeldCards(tuple(cards))


def trick(table: TableView) -> Trick:
    """The trick in progress. A finished one stays until the next lead, or its last card would never be seen."""
    view = table.game
    if view.phase not in (Phase.PLAYING, Phase.FINISHED) or not view.plays:
        return Trick()
    plays = view.trick or view.plays[-table.rules.players :]
    winner = None if view.trick else trick_winner(table.rules, plays).seat
    cards = tuple(PlayedCard(face(table, card), table.spot(seat), seat == winner) for seat, card in plays)
    return Trick(cards) if winner is None else Trick(cards, table.spot(winner), round(1000 * paced(TRICK_PAUSE)))


def fan(table: TableView, seat: int) -> Fan:
    return Fan(seat, table.spot(seat), 0 if seat == table.seat or table.is_over else table.game.cards_held[seat])
