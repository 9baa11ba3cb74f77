"""Throwing in a hand that is too poor to play."""

from games.engine.cards import JOKERS, Cards
from games.engine.hand import Hand
from games.engine.rules import Rules


def misdeal_fault(rules: Rules, hand: Hand, seat: int) -> str | None:
    """Why the seat whose turn it is to bid may not call a misdeal, or None if it may."""
    if rules.misdeal == "never":
        return "cannot call a misdeal at this table"
    if hand.said and hand.said[seat]:
        return "cannot call a misdeal after speaking"
    if seat in hand.face_down:  # before the cards are considered, or the answer would give them away
        return "must look at the cards before calling a misdeal"
    if not any(map(rules.ranking.is_trump, hand.held[seat])):
        return None
    if rules.misdeal == "no-trumps":
        return "cannot call a misdeal while holding a trump"
    return "cannot call a misdeal while holding a trump and a face card" if _has_a_face(hand.held[seat]) else None


def _has_a_face(cards: Cards) -> bool:
    return any(card in JOKERS or card[0] in "JQKA" for card in cards)
