"""Hands whose remaining tricks no choice of card can change."""

from games.engine.cards import SPADES, Cards
from games.engine.hand import Hand, Phase
from games.engine.rules import Rules
from games.engine.tricks import open_trick


def takes_the_rest(rules: Rules, hand: Hand) -> int | None:
    """Between tricks: the seat that wins every one that is left, whatever anybody plays."""
    if hand.phase is not Phase.PLAYING or open_trick(rules, hand.plays):
        return None
    deck = rules.ranking
    for seat, cards in enumerate(hand.held):
        others: Cards = tuple(card for other, held in enumerate(hand.held) if other != seat for card in held)
        keeps_the_lead = seat == hand.to_act or deck.of_suit(cards, SPADES) == cards
        if keeps_the_lead and not any(deck.beats(other, card) for card in cards for other in others):
            return seat
    return None
