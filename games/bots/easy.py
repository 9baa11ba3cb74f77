"""The easy bot: a sensible beginner, who counts no cards and never thinks about bags."""

from random import Random

from games.bots.position import Position
from games.bots.talk.estimates import believed, in_words
from games.engine import LOOK, MISDEAL, NIL, SPADES, Action, Card, Pass, Phase, Play, SeatView
from games.engine.actions import DROP, KEEP
from games.engine.cards import RANKS

_TEN, _QUEEN, _KING, _ACE = map(RANKS.index, "TQKA")
_LUCK = 0.25  # the tricks that a hand takes beyond its high cards
_CAUTION = 0.5  # the tricks that a pair keeps in hand


def easy_bot(view: SeatView, rng: Random) -> Action:
    position = Position(view)
    if view.hand is None:
        return LOOK
    if view.top_card:
        return KEEP if position.strength(view.top_card) >= (False, _KING) else DROP
    if view.phase is Phase.BIDDING:
        return _bid(position)
    if view.phase is Phase.PASSING:
        unwanted = position.cards_to_shed()
        return Pass(position.highest(unwanted) if unwanted else position.lowest(position.legal_cards))
    return Play(_follow(position) if view.trick else _lead(position, rng))


def _bid(position: Position) -> Action:
    view, tricks = position.view, _high_card_tricks(position)
    if NIL in position.legal_bids and _looks_like_nil(position, tricks):
        return NIL
    if MISDEAL in view.legal:
        return MISDEAL
    if position.is_to_estimate:
        return in_words(min(tricks + _LUCK, position.tricks_left))
    if view.said and (said := view.said[position.partners[0]]):
        tricks += believed(position.rules, said, tricks) - _CAUTION
    numbers = [bid for bid in position.legal_bids if not bid.nil]
    return min(numbers, key=lambda bid: abs(bid.tricks - tricks), default=NIL)


def _looks_like_nil(position: Position, tricks: float) -> bool:
    if any(map(position.bid_nil, position.partners)):
        return False
    trumps = [position.deck.rank(card) for card in position.holding(SPADES)]
    if position.rules.bidding == "suicide":
        # One of the pair must go nil, so a below-average hand volunteers.
        return tricks < 3 and all(rank < _KING for rank in trumps)
    return tricks < 1 and len(trumps) <= 3 and all(rank <= _TEN for rank in trumps)


def _high_card_tricks(position: Position) -> float:
    """Aces, most kings, high trumps and long trumps, each worth less at a bigger table, bar the very top trumps."""
    rules, deck = position.rules, position.deck
    trumps = position.holding(SPADES)
    plain = [deck.rank(card) for card in position.hand if not deck.is_trump(card)]
    high_trumps = sum(deck.rank(card) >= _QUEEN + len(deck.promoted) for card in trumps)
    usual_trumps = len(deck.of_suit(rules.pack, SPADES)) // max(rules.players, 3)
    long_trumps = max(0, len(trumps) - max(usual_trumps, high_trumps))
    count = plain.count(_ACE) + 0.7 * plain.count(_KING) + high_trumps + long_trumps
    pack = deck.sorted(rules.pack)
    from_the_top = sum(card == best for card, best in zip(trumps, pack, strict=False))
    return max(from_the_top, count * min(1.2, 4 / rules.players))


def _lead(position: Position, rng: Random) -> Card:
    cards, deck = position.legal_cards, position.deck
    if position.on_nil(position.seat):
        return position.lowest(cards)
    if any(map(position.on_nil, position.partners)):
        return max(cards, key=deck.rank)
    if aces := [card for card in cards if deck.rank(card) >= _ACE]:
        return position.highest(aces)
    plain = [card for card in cards if not deck.is_trump(card)]
    return position.lowest(deck.of_suit(cards, deck.suit(rng.choice(plain or cards))))


def _follow(position: Position) -> Card:
    assert position.winning is not None
    cards, (leader, best) = position.legal_cards, position.winning
    winners, losers = position.winners(cards), position.losers(cards)
    if position.on_nil(position.seat):
        return position.highest(losers) if losers else position.lowest(cards)
    if not winners:
        return position.lowest(cards)

    ruffing = position.deck.suit(winners[0]) != position.led
    if leader in position.partners and not position.on_nil(leader):
        looks_good = position.strength(best) >= (False, _QUEEN) or not position.yet_to_play
        if looks_good:
            return position.lowest(losers or cards)
    return position.lowest(winners) if ruffing or not position.yet_to_play else position.highest(winners)
