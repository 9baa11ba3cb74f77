"""The thing that a player could have noticed. Each is read from the seat's view, and none from the search."""

from games.bots.counting import Count
from games.bots.position import Position
from games.bots.search.explaining.reasons import Fact, Measure, Reason, Seen
from games.engine import SPADES, Action, Card, Play


def fact_behind(position: Position, reason: Reason, better: Action, worse: Action) -> Fact | None:
    if not (isinstance(better, Play) and isinstance(worse, Play)):
        return _of_the_hand(position, reason)
    if reason.measure == Measure.OWN_NIL:
        return Fact(Seen.ON_NIL) if position.takes_lead(better.card) else Fact(Seen.SAFE_FOR_NIL, better.card)
    if reason.measure == Measure.PARTNERS_NIL:
        nil = next(filter(position.on_nil, position.partners))
        return _of_a_nil(position, nil, Seen.PARTNERS_NIL_WINNING, Seen.PARTNERS_NIL_TO_PLAY, Seen.PARTNER_ON_NIL)
    if reason.measure == Measure.NIL_SET:
        return _of_a_nil(position, reason.rival, Seen.RIVALS_NIL_WINNING, Seen.RIVALS_NIL_TO_PLAY, Seen.RIVAL_ON_NIL)
    if reason.measure in (Measure.BAGS, Measure.POINTS):
        return _of_the_bids(position, reason)
    of_the_cards = _of_the_trick if position.winning else _of_the_lead
    return of_the_cards(position, better.card, worse.card) or _of_the_bids(position, reason)


def _of_the_hand(position: Position, reason: Reason) -> Fact | None:
    bags = position.view.bags[position.side]
    if reason.measure == Measure.BAGS and 0 < position.rules.bag_limit <= 2 * bags:
        return Fact(Seen.BAGS_HELD, number=bags)
    if position.view.hand is None:
        return None
    trumps = position.holding(SPADES)
    return Fact(Seen.TRUMPS_HELD, trumps[0] if trumps else "", len(trumps))


def _of_a_nil(position: Position, seat: int | None, winning: Seen, to_play: Seen, otherwise: Seen) -> Fact:
    if position.winning and position.winning.seat == seat:
        return Fact(winning, position.winning.card)
    return Fact(to_play if position.winning and seat in position.yet_to_play else otherwise)


def _of_the_trick(position: Position, better: Card, worse: Card) -> Fact | None:
    assert position.winning is not None
    holder, best = position.winning
    match position.takes_lead(better), position.takes_lead(worse):
        case False, True if holder in position.partners:
            return Fact(Seen.PARTNER_WINNING, best)
        case True, False if holder in position.opponents:
            return Fact(Seen.CAN_BEAT, best)
        case False, False:
            return Fact(Seen.NEITHER_WINS, best)
        case True, True if not position.yet_to_play:
            return Fact(Seen.EITHER_WINS)
    is_exposed = position.takes_lead(worse) and set(position.yet_to_play) & set(position.opponents)
    follows = position.deck.suit(worse) == position.led
    return Fact(Seen.HIGHER_IS_OUT, worse) if is_exposed and follows and Count(position).above(worse) else None


def _of_the_lead(position: Position, better: Card, worse: Card) -> Fact | None:
    count, suit = Count(position), position.deck.suit(worse)
    may_trump = any((seat, suit) in count.voids and (seat, SPADES) not in count.voids for seat in position.opponents)
    if may_trump and count.out(SPADES) and suit != position.deck.suit(better):
        return Fact(Seen.RIVAL_VOID, worse)
    if count.above(worse) and count.below(better) and not count.above(better):
        return Fact(Seen.BEST_LEFT, better)
    return None


def _of_the_bids(position: Position, reason: Reason) -> Fact | None:
    if reason.rival is not None:
        return Fact(Seen.RIVALS_NEED, number=position.needs(position.rules.side_of(reason.rival)))
    if not position.contract(position.side) or reason.measure == Measure.POINTS:
        return None
    needs = position.needs(position.side)
    return Fact(Seen.NEEDS, number=needs) if needs else Fact(Seen.BID_IS_MADE)
