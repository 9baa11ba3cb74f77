"""Judging a hand before the play: how many tricks it should take, and how likely it is to take none."""

from functools import cache
from math import comb, exp

from games.bots.counting import Count
from games.bots.position import Position
from games.engine import SPADES, SUITS, Card, Cards

_PLAIN_SUITS = tuple(suit for suit in SUITS if suit != SPADES)

# By the number of players, fitted to the medium bot's games against itself.
# Tricks taken = base + slope * the tricks counted. The chance of a nil = exp(-weight * the danger counted squared).
_BASE_AND_SLOPE = {
    2: (0.8, 0.84),
    3: (1.3, 0.91),
    4: (0.6, 0.8),
    5: (0.3, 0.85),
    6: (1.0, 0.79),
    7: (0.7, 0.75),
    8: (0.65, 0.67),
}
_DANGER_WEIGHT = {2: 0.17, 3: 0.08, 4: 0.18, 5: 0.12, 6: 0.5, 7: 0.25, 8: 0.53}
_WITHOUT_COVER = 1.4  # multiplies the weight for a seat with no partner


def expected_tricks(position: Position, count: Count) -> float:
    base, slope = _BASE_AND_SLOPE[position.rules.players]
    return max(count.sure_tricks(), base + slope * _counted_tricks(position, count))


def _counted_tricks(position: Position, count: Count) -> float:
    """High cards that should live to win, and then the small trumps, as ruffs or as length."""
    share, trumps = _share(position, count), position.holding(SPADES)
    high_cards = ruffs = 0.0
    for suit in _PLAIN_SUITS:
        cards = position.holding(suit)
        follows = [1 - _at_most(rounds, count.out(suit), share) for rounds in range(4)]
        unruffed = [chance ** len(position.opponents) for chance in follows]
        for place, card in enumerate(cards[:3]):
            higher = count.above(card)
            if place + higher < len(unruffed):
                guarded = place + higher < len(cards)
                high_cards += unruffed[place + higher] * (0.8 if guarded else 0.3) ** higher
        ruffs += sum(unruffed[len(cards) : 3])

    # A trump comes good if there are enough below it to give one to each higher trump that is out.
    high_trumps = sum(
        0.8 ** count.above(card) for place, card in enumerate(trumps) if count.above(card) < min(4, len(trumps) - place)
    )
    small_trumps = len(trumps) - high_trumps
    length = min(small_trumps, max(0.0, len(trumps) - count.out(SPADES) * share - 0.3))
    return high_cards + high_trumps + 0.75 * length + 0.7 * min(ruffs, small_trumps - length) + 0.1 * small_trumps


def nil_chance(position: Position, count: Count, hand: Cards) -> float:
    deck = position.deck
    top_trump = max(position.rules.pack, key=position.strength)
    if top_trump in hand or any(deck.is_trump(card) and not count.above(card) for card in hand):
        return 0.0
    weight = _DANGER_WEIGHT[position.rules.players] * (1 if position.partners else _WITHOUT_COVER)
    return exp(-weight * sum(nil_dangers(position, count, hand).values()) ** 2)


def nil_dangers(position: Position, count: Count, hand: Cards) -> dict[Card, float]:
    """For each card, how likely it is to be left winning a trick once the lower cards of its suit are spent."""
    share, dangers = _share(position, count), {}
    helpers = sum(not position.bid_nil(partner) for partner in position.partners)
    for suit in SUITS:
        for spent, card in enumerate(reversed(position.deck.of_suit(hand, suit))):
            higher, lower = count.above(card), count.below(card)
            runs_out = _at_most(spent, higher + lower, share)
            forced_over = _at_most(spent, lower, share) - runs_out
            holds_higher = 1 - _at_most(0, higher, share)
            if suit == SPADES:
                # A trump cannot be thrown away on another suit, and a long one wins by outlasting the rest.
                covered, stuck = 0.8 * holds_higher * (1 - runs_out), 2.0
            else:
                covered, stuck = 0.8 * max(holds_higher, runs_out), 1 - runs_out
            ducked = (1 - forced_over) ** (position.rules.players - 1 - helpers)
            dangers[card] = stuck * ducked * (1 - covered) ** helpers
    return dangers


def _share(position: Position, count: Count) -> float:
    """The chance that one other seat holds any one unseen card, whoever has played or passed."""
    return min(1.0, position.tricks_left / sum(map(count.out, SUITS)))


@cache
def _at_most(most: int, cards: int, share: float) -> float:
    """The chance that a seat holds no more than `most` of these cards."""
    return sum(comb(cards, held) * share**held * (1 - share) ** (cards - held) for held in range(min(most, cards) + 1))
