"""What a seat can work out from the play so far: which cards are still out, and who may hold them."""

from collections import Counter
from math import prod

from games.bots.position import Position
from games.engine import SPADES, SUITS, Card, SeatView, Suit
from games.engine.tricks import breaks_spades


class Count:
    """The odds treat each unseen card as lying anywhere that it may, independently of the others."""

    def __init__(self, position: Position) -> None:
        view, deck = position.view, position.deck
        self._position = position
        self.voids = shown_voids(view)

        unseen = Counter(position.rules.pack)
        unseen.subtract((*position.hand, *view.discarded, *(play.card for play in view.plays)))
        self._ranks: dict[Suit, list[int]] = {suit: [] for suit in SUITS}
        for card in unseen.elements():
            self._ranks[deck.suit(card)].append(deck.rank(card))

        # After a draft, some unseen cards are the opponent's discards and in nobody's hand.
        places = unseen.total()
        self._places = {
            suit: places - sum(view.cards_held[seat] for seat, void in self.voids if void == suit and seat != view.seat)
            for suit in SUITS
        }

    def out(self, suit: Suit) -> int:
        """How many cards of a suit this seat has not seen."""
        return len(self._ranks[suit])

    def above(self, card: Card) -> int:
        """How many unseen cards of its suit would beat this one. A twin does, as it is played later."""
        deck = self._position.deck
        rank = deck.rank(card)
        return sum(other >= rank for other in self._ranks[deck.suit(card)])

    def below(self, card: Card) -> int:
        return self.out(self._position.deck.suit(card)) - self.above(card)

    def share(self, seat: int, suit: Suit) -> float:
        """The chance that a seat holds any one unseen card of a suit."""
        if (seat, suit) in self.voids or not self._places[suit]:
            return 0.0
        return self._position.view.cards_held[seat] / self._places[suit]

    def chance_void(self, seat: int, suit: Suit) -> float:
        return self._chance_of_none(seat, suit, self.out(suit))

    def chance_can_beat(self, seat: int, best: Card, led: Suit) -> float:
        suit = self._position.deck.suit(best)
        higher = 1 - self._chance_of_none(seat, suit, self.above(best))
        if suit != led:
            return self.chance_void(seat, led) * higher
        if suit == SPADES:
            return higher
        return higher + self.chance_void(seat, led) * (1 - self.chance_void(seat, SPADES))

    def chance_must_beat(self, seat: int, best: Card, led: Suit) -> float:
        """The chance that a seat can follow suit, but only with cards higher than `best`."""
        if self._position.deck.suit(best) != led:
            return 0.0
        return self._chance_of_none(seat, led, self.below(best)) - self.chance_void(seat, led)

    def chance_holds(self, best: Card) -> float:
        """The chance that no opponent still to play beats this card. One on nil will not want to."""
        position = self._position
        led = position.led or position.deck.suit(best)
        threats = (seat for seat in position.yet_to_play if seat in position.opponents and not position.on_nil(seat))
        return prod(1 - self.chance_can_beat(seat, best, led) for seat in threats)

    def sure_tricks(self) -> int:
        """The trumps in hand that nothing can beat, on the table or still out."""
        return sum(not self.above(card) for card in self._position.winners(self._position.holding(SPADES)))

    def _chance_of_none(self, seat: int, suit: Suit, cards: int) -> float:
        return (1 - self.share(seat, suit)) ** cards


def shown_voids(view: SeatView) -> set[tuple[int, Suit]]:
    """Each (seat, suit) that the play proves to be empty."""
    rules, deck = view.rules, view.rules.ranking
    voids: set[tuple[int, Suit]] = set()
    may_lead_trumps = rules.spades_lead == "any"
    for start in range(0, len(view.plays), rules.players):
        trick = view.plays[start : start + rules.players]
        led = deck.suit(trick[0].card)
        if led == SPADES and not may_lead_trumps:
            voids.update((trick[0].seat, suit) for suit in SUITS if suit != SPADES)
        for seat, card in trick[1:]:
            if deck.suit(card) != led:
                voids.add((seat, led))
                may_lead_trumps = may_lead_trumps or breaks_spades(rules, trick, card)
    return voids
