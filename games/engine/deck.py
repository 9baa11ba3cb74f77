"""Decks: which cards are in play, which of them are trumps, and how they rank."""

from collections.abc import Iterable
from functools import cache

from games.engine.cards import CLUBS, DIAMONDS, HEARTS, JOKERS, RANKS, SPADES, STANDARD_CARDS, Card, Cards, Suit

_DISPLAY_ORDER = (SPADES, HEARTS, CLUBS, DIAMONDS)  # the colours alternate


class Deck:
    """A deck is defined by the cards that it promotes above the ace of spades, highest first."""

    def __init__(self, *promoted: Card) -> None:
        self.promoted = promoted
        self.cards = STANDARD_CARDS + tuple(joker for joker in JOKERS if joker in promoted)
        self._suit = {card: SPADES if card in promoted else card[1] for card in self.cards}
        self._rank = {card: RANKS.index(card[0]) for card in STANDARD_CARDS}
        self._rank |= {card: len(RANKS) + height for height, card in enumerate(reversed(promoted))}
        self._place = {card: (_DISPLAY_ORDER.index(self.suit(card)), -self.rank(card)) for card in self.cards}

    def suit(self, card: Card) -> Suit:
        """The suit that a card plays as. A promoted card is a spade for every purpose."""
        return self._suit[card]

    def rank(self, card: Card) -> int:
        """A card's height within the suit that it plays as."""
        return self._rank[card]

    def is_trump(self, card: Card) -> bool:
        return self._suit[card] == SPADES

    def of_suit(self, cards: Iterable[Card], suit: Suit) -> Cards:
        return tuple(card for card in cards if self._suit[card] == suit)

    def sorted(self, cards: Iterable[Card]) -> Cards:
        """As a player holds them: trumps first, each suit from its highest card down."""
        return tuple(sorted(cards, key=self._place.__getitem__))

    def beats(self, card: Card, best: Card) -> bool:
        """Whether `card` takes a trick that `best` was winning. Of two identical cards the later wins."""
        if self._suit[card] == self._suit[best]:
            return self._rank[card] >= self._rank[best]
        return self._suit[card] == SPADES


DECKS = {
    "standard": Deck(),
    "deuces-high": Deck("2S", "2D", "2C", "2H"),
    "jokers": Deck("BJ", "LJ"),
    "joker-joker-deuce": Deck("BJ", "LJ", "2S"),
    "joker-joker-deuce-deuce": Deck("BJ", "LJ", "2D", "2S"),
}


def decks_for(players: int) -> int:
    return 2 if players >= 6 else 1


@cache
def pack_for(deck: Deck, players: int, trim_suits: str = "CDH") -> Cards:
    """The cards that are dealt: the lowest plain ones come out until the rest divide evenly."""
    copies = decks_for(players)
    pack = [card for card in deck.cards for _ in range(copies)]
    surplus = len(pack) - len(STANDARD_CARDS) if players == 2 else len(pack) % players
    plain = [card for card in pack if not deck.is_trump(card)]
    plain.sort(key=lambda card: (deck.rank(card), trim_suits.index(card[1])))
    for card in plain[:surplus]:
        pack.remove(card)
    return tuple(pack)
