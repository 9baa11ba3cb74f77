"""Ordinary card play: winning a trick as cheaply as possible, or keeping out of it."""

from games.bots.counting import Count
from games.bots.position import Position
from games.engine import SPADES, Card, Cards, Suit

_LIKELY = 0.5
_AS_GOOD = 0.15  # a smaller gain in the chance of holding a trick is not worth a higher card
_WORTH_OVERTAKING = 0.3  # the gain that justifies spending a card on a partner's trick


def take(position: Position, count: Count, cards: Cards) -> Card:
    """The card for a seat that wants tricks."""
    if position.winning is None:
        return max(cards, key=lambda card: (_lead_merit(position, count, card), -position.deck.rank(card)))
    winners, losers = position.winners(cards), position.losers(cards)
    if not winners:
        return throw(position, count, cards)

    chances = {card: count.chance_holds(card) for card in winners}
    best = max(chances.values())
    cheapest = position.lowest(card for card in winners if chances[card] >= best - _AS_GOOD)
    leader, winning = position.winning
    wasted = position.needs(position.side) and not position.helps_contract(leader)  # on a partner whose nil has failed
    if leader in position.partners and not position.on_nil(leader) and not wasted:
        if _looks_sure(position, count, winning) or chances[cheapest] < count.chance_holds(winning) + _WORTH_OVERTAKING:
            return throw(position, count, losers or cards)
        return cheapest

    if position.deck.suit(cheapest) != position.led:
        return position.lowest(card for card in winners if chances[card] >= best - 2 * _AS_GOOD)
    partner_to_come = any(seat in position.partners and not position.bid_nil(seat) for seat in position.yet_to_play)
    if best < _LIKELY and partner_to_come:
        return position.lowest(cards)
    return cheapest if best >= _AS_GOOD else position.lowest(winners)


def dodge(position: Position, count: Count, cards: Cards) -> Card:
    """The card for a seat that wants no more tricks: the highest that loses, so that it cannot win later."""
    if position.winning is None:
        return min(cards, key=lambda card: (count.chance_holds(card), position.strength(card)))
    if losers := position.losers(cards):
        return max(losers, key=lambda card: (position.deck.is_trump(card), -count.above(card), position.strength(card)))
    return position.lowest(cards) if position.yet_to_play else position.highest(cards)


def throw(position: Position, count: Count, cards: Cards) -> Card:
    """The card that this hand will miss least."""
    deck = position.deck

    def use(card: Card) -> tuple[bool, float, int]:
        suit = position.holding(deck.suit(card))
        guards = 0 < count.above(suit[0]) == len(suit) - 1 <= 2
        wins = not count.above(card)
        # Emptying a short suit makes room for a ruff.
        shape = len(suit) if position.holding(SPADES) else 0
        return deck.is_trump(card), 20 * wins + 8 * guards + deck.rank(card) / 2 + shape, deck.rank(card)

    suits = dict.fromkeys(map(deck.suit, cards))
    return min((position.lowest(deck.of_suit(cards, suit)) for suit in suits), key=use)


def _looks_sure(position: Position, count: Count, card: Card) -> bool:
    """The best card left in its suit, with no opponent to come who is known to be able to ruff it."""
    if position.deck.is_trump(card):
        return not count.above(card)
    suit = position.deck.suit(card)
    to_come = (seat for seat in position.yet_to_play if seat in position.opponents)
    return not count.above(card) and all(count.chance_void(seat, suit) < 1 for seat in to_come)


def _lead_merit(position: Position, count: Count, card: Card) -> float:
    suit = position.deck.suit(card)
    held, trumps = position.holding(suit), position.holding(SPADES)
    holds = count.chance_holds(card)
    if suit == SPADES:
        # Trumps are for ruffing, unless there are enough of them to draw the opponents'.
        long = len(trumps) > max(count.share(seat, SPADES) for seat in position.opponents) * count.out(SPADES) + 0.5
        if not count.above(card):
            return 0.7 if long else 0.1
        return (0.1 if long else -0.3) - 0.2 * (card != held[-1])
    if not count.above(card):
        return 1.5 * holds - 0.3

    ruffers = [seat for seat in position.partners if not position.bid_nil(seat)]
    merit = 0.3 + 0.8 * max((_chance_ruffs(count, seat, suit) for seat in ruffers), default=0)
    merit -= 0.3 * max(_chance_ruffs(count, seat, suit) for seat in position.opponents)
    if len(held) > 1 and count.above(held[0]) == count.above(held[1]) == 1:
        return merit + (0.15 if count.above(card) == 1 else -0.3)  # one of two touching honours sets up the other
    if card != held[-1]:
        return merit - 0.4
    if count.above(held[0]) == 1:
        merit -= 0.25  # a king does better to wait for the ace
    return merit + (0.25 / len(held) if trumps else 0)


def _chance_ruffs(count: Count, seat: int, suit: Suit) -> float:
    return count.chance_void(seat, suit) * (1 - count.chance_void(seat, SPADES))
