"""Card play around a nil: keeping one's own, covering a partner's and breaking an opponent's.

Covering and breaking only narrow the choice of card, so that a seat goes on playing for its own tricks with the rest.
"""

from games.bots.counting import Count
from games.bots.judging import nil_dangers
from games.bots.position import Position
from games.engine import Card, Cards

_AS_SAFE = 0.02  # a smaller risk to a partner's nil is not worth a high card
_WORTH_A_TRAP = 0.25  # the risk to it that is worth leaving an opponent's nil with the trick
_WORTH_A_TRY = 0.1  # the chance of forcing an opponent's nil that is worth giving up a trick for


def duck(position: Position, count: Count) -> Card:
    """The card for a seat that must not win."""
    cards = position.legal_cards
    if position.led is None:
        return min(cards, key=lambda card: (_chance_unbeaten(position, count, card), position.strength(card)))
    losers = position.losers(cards)
    if not losers:
        return position.lowest(cards) if position.yet_to_play else position.highest(cards)
    deck, dangers = position.deck, nil_dangers(position, count, position.hand)
    tops = (position.highest(deck.of_suit(losers, suit)) for suit in dict.fromkeys(map(deck.suit, losers)))
    return max(tops, key=lambda top: sum(dangers[card] for card in position.holding(deck.suit(top))))


def cover(position: Position, count: Count, cards: Cards, partner: int) -> Cards:
    """The cards that best protect a partner's nil: all of them, once it is safe in this trick."""
    if position.winning and position.winning.seat == partner:
        return position.winners(cards) or cards
    if partner not in position.yet_to_play:
        return cards
    risks = {card: _chance_forced(position, count, card, partner) for card in cards}
    trapped = position.winning is not None and position.on_nil(position.winning.seat)
    bearable = min(risks.values()) + (_WORTH_A_TRAP if trapped else _AS_SAFE)
    return tuple(card for card in cards if risks[card] <= bearable)


def hunt(position: Position, count: Count, cards: Cards, opponent: int) -> Cards | None:
    """The cards that may leave an opponent's nil with this trick, or None if there is no real hope of that."""
    if position.winning and position.winning.seat == opponent:
        return position.losers(cards) or None
    if opponent not in position.yet_to_play:
        return None
    hopes = {card: _chance_forced(position, count, card, opponent) for card in cards}
    best = max(hopes.values())
    return tuple(card for card in cards if hopes[card] == best) if best >= _WORTH_A_TRY else None


def _chance_forced(position: Position, count: Count, card: Card, seat: int) -> float:
    """The chance that a seat still to play has to beat the trick as this card leaves it."""
    best = position.winning.card if position.winning and not position.takes_lead(card) else card
    return count.chance_must_beat(seat, best, position.led or position.deck.suit(card))


def _chance_unbeaten(position: Position, count: Count, lead: Card) -> float:
    """Opponents go under a nil's lead when they can, and a partner goes over it."""
    suit, chance = position.deck.suit(lead), 1.0
    for seat in position.yet_to_play:
        beats = count.chance_can_beat if seat in position.partners else count.chance_must_beat
        chance *= 1 - beats(seat, lead, suit)
    return chance
