"""Shaping a hand: the cards passed around a nil, and the two-player draft."""

from games.bots.counting import Count
from games.bots.judging import certain_trumps, nil_dangers
from games.bots.position import Position
from games.engine import SPADES, Card, Cards, Draw
from games.engine.actions import DROP, KEEP
from games.engine.cards import RANKS, without


def choose_pass(position: Position) -> Card:
    if unwanted := position.cards_to_shed():
        return _worst_for_nil(position, Count(position), unwanted)
    # The partner needs cards that cannot win. From a short suit, they also leave this hand nearer a ruff.
    deck = position.deck
    return min(
        position.hand,
        key=lambda card: (deck.is_trump(card), deck.rank(card) + len(position.holding(deck.suit(card))) / 2),
    )


def after_passing(position: Position, count: Count, cards: int) -> Cards:
    """What a nil bidder would keep. The cards that come back are low ones, and are left out."""
    hand = position.hand
    for _ in range(cards):
        hand = without(hand, _worst_for_nil(position, count, hand))
    return hand


def _worst_for_nil(position: Position, count: Count, hand: Cards) -> Card:
    trumps = position.deck.of_suit(hand, SPADES)
    if certain_trumps(count, trumps) or max(position.rules.pack, key=position.strength) in trumps:
        return trumps[0]
    dangers = nil_dangers(position, count, hand)
    worst = max(hand, key=lambda card: (dangers[card], position.strength(card)))
    # Whichever card is in danger, the suit is safest without its highest.
    return position.deck.of_suit(hand, position.deck.suit(worst))[0]


def choose_draw(position: Position, card: Card) -> Draw:
    """Keep what is better than an unseen card: any trump, an ace or a king, or a queen with support."""
    deck = position.deck
    supported = any(deck.rank(other) > deck.rank(card) for other in position.holding(deck.suit(card)))
    return KEEP if deck.is_trump(card) or deck.rank(card) >= RANKS.index("Q" if supported else "K") else DROP
