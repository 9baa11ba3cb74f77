"""Judging a hand before the play: how many tricks it should take, and how likely it is to take none."""

from functools import cache
from math import comb, exp

from games.bots.counting import Count
from games.bots.outlook import fair_share
from games.bots.position import Position
from games.engine import SPADES, SUITS, Bid, Card, Cards, Rules
from games.engine.deck import decks_for

_PLAIN_SUITS = tuple(suit for suit in SUITS if suit != SPADES)

# By the number of players, fitted to the medium bot's games against itself:
# tricks taken = base + slope * the tricks counted.
_BASE_AND_SLOPE = {
    2: (0.8, 0.84),
    3: (1.3, 0.91),
    4: (0.6, 0.8),
    5: (0.3, 0.85),
    6: (1.0, 0.79),
    7: (0.7, 0.75),
    8: (0.65, 0.67),
}

# The log odds of a nil, fitted to the medium bot's nils against easy and medium opponents.
_NIL_ODDS, _NIL_ODDS_WITH_TWO_DECKS = 3.3, 2.85
_TRUMP_DANGER, _PLAIN_DANGER, _PLAIN_DANGER_ALONE = 1.0, 1.7, 1.35
_A_CARD_PASSED = 1.0  # a low one comes back, and the partner covers with the high one
_A_TRICK_BID = 0.2  # for each that is bid above the usual by those who will be winning the tricks
_KEEN_OPPONENTS = 0.5  # good players go after a nil harder than those did


def expected_tricks(position: Position, count: Count) -> float:
    base, slope = _BASE_AND_SLOPE[position.rules.players]
    return max(certain_trumps(count, position.holding(SPADES)), base + slope * _counted_tricks(position, count))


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


def certain_trumps(count: Count, trumps: Cards) -> int:
    """The tricks that these trumps, highest first, cannot help taking: each higher one that is out beats only one."""
    return max([0, *(held - count.above(card) for held, card in enumerate(trumps, 1))])


def bid_above_usual(rules: Rules, bid: Bid | None) -> float:
    """Capped, so that one wild bid does not talk a seat out of its own judgement."""
    if bid is None or bid.blind or rules.bidding in ("mirror", "whiz"):
        return 0.0
    return max(-2.5, min(2.5, bid.tricks - (fair_share(rules) - 0.6)))


def nil_chance(position: Position, count: Count, hand: Cards) -> float:
    """`hand` is what the seat would keep after passing."""
    rules, deck = position.rules, position.deck
    if max(rules.pack, key=position.strength) in hand or certain_trumps(count, deck.of_suit(hand, SPADES)):
        return 0.0
    odds = (_NIL_ODDS if decks_for(rules.players) == 1 else _NIL_ODDS_WITH_TWO_DECKS) - _KEEN_OPPONENTS
    plain = _PLAIN_DANGER if position.partners else _PLAIN_DANGER_ALONE
    for card, danger in nil_dangers(position, count, hand).items():
        odds -= danger * (_TRUMP_DANGER if deck.is_trump(card) else plain)
    odds += _A_CARD_PASSED * (len(position.hand) - len(hand))
    odds += _A_TRICK_BID * sum(_strength_shown(position, seat) for seat in position.partners or position.opponents)
    return 1 / (1 + exp(-odds))


def _strength_shown(position: Position, seat: int) -> float:
    view = position.view
    said = view.said[seat] if view.said else None
    return bid_above_usual(view.rules, Bid(said.sure) if said else view.bids[seat])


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
