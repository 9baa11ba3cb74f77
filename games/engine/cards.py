"""Cards and their notation: `QS`, `TH`, and the jokers `BJ` and `LJ`."""

from typing import TypeAlias

from games.engine.errors import Malformed, quoted

Card: TypeAlias = str
Suit: TypeAlias = str
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = ("C", "D", "H", "S")
BIG_JOKER, LITTLE_JOKER = JOKERS = ("BJ", "LJ")
STANDARD_CARDS: Cards = tuple(rank + suit for suit in SUITS for rank in RANKS)

SUIT_NAMES = {CLUBS: "club", DIAMONDS: "diamond", HEARTS: "heart", SPADES: "spade"}
_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_JOKER_NAMES = {BIG_JOKER: "big joker", LITTLE_JOKER: "little joker"}
_ALL_CARDS = frozenset(STANDARD_CARDS + JOKERS)
# Phones add a variation selector (U+FE0E or U+FE0F) to a suit symbol.
_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")


def parse_card(text: str) -> Card:
    """Read a card as people type it.

    >>> parse_card("10♥"), parse_card("qs")
    ('TH', 'QS')
    """
    card = text.translate(_SYMBOLS).upper().replace("10", "T")
    if card not in _ALL_CARDS:
        raise Malformed(f"{quoted(text)} is not a card. Write a rank and a suit, such as QS or TH.")
    return card


def parse_cards(text: str) -> Cards:
    return tuple(parse_card(word) for word in text.split())


def card_name(card: Card) -> str:
    """A card in words, as it is printed.

    >>> card_name("QS")
    'queen of spades'
    """
    if card in JOKERS:
        return _JOKER_NAMES[card]
    rank, suit = card[0], card[1]
    return f"{_RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}s"


def without(cards: Cards, card: Card) -> Cards:
    """The cards less one copy of `card`: a double pack holds two."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
