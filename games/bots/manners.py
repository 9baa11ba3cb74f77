"""What a good partner would never do, whatever a search says. A search chooses only among what is left."""

from games.bots.blind import is_worth_a_search
from games.bots.counting import Count
from games.bots.outlook import bags_are_free, bags_to_spare, boston_is_on, loses_if_made, wins_if_made
from games.bots.position import Position
from games.bots.talk.estimates import honest_estimate
from games.engine import LOOK, NIL, SPADES, Action, Bid, Card, Cards, Pass, Phase, Play
from games.engine.cards import RANKS

_JACK = RANKS.index("J")
_EXPOSED = 3  # with no more unseen cards below the winning one, a partner on nil may be unable to duck it


def well_mannered(position: Position) -> list[Action]:
    """The bids or cards that are left, in the view's own order. With the cards face down, `look` is first."""
    if position.view.hand is None:
        return [LOOK, *(bid for bid in position.legal_bids if _is_worth_a_thought(position, bid))]
    if position.is_to_estimate:
        may_go_nil = NIL in position.legal_bids and not _nil_is_rude(position)
        return [NIL, honest_estimate(position)] if may_go_nil else [honest_estimate(position)]
    if position.legal_bids:
        sure = Count(position).sure_tricks()
        polite = [bid for bid in position.legal_bids if (not _nil_is_rude(position) if bid.nil else bid.tricks >= sure)]
        return [*(polite or position.legal_bids)]
    if position.view.phase is Phase.PASSING:
        return [Pass(card) for card in _passes(position) or position.legal_cards]
    cards = _cards(position) if position.winning else _leads(position)
    return [Play(card) for card in cards or position.legal_cards]


def _is_worth_a_thought(position: Position, blind: Bid) -> bool:
    if blind.tricks > position.rules.blind_from + 1 and not loses_if_made(position, Bid(blind.tricks - 1, blind=True)):
        return False  # so high a contract is only for when no less will do
    return is_worth_a_search(position, blind)


def _top_trump(position: Position) -> Card:
    return position.highest(position.rules.pack)


def _nil_is_rude(position: Position) -> bool:
    if _top_trump(position) in position.hand and not position.rules.nil_pass:
        return True
    numbers = [bid for bid in position.legal_bids if not bid.nil]
    if position.is_to_estimate:
        numbers = [Bid(max(1, position.rules.min_team_bid))]
    if not numbers or position.rules.bidding == "suicide":  # there, a number would force the nil on the partner
        return False
    if wins_if_made(position, numbers[0]):
        return True
    return any(map(position.bid_nil, position.partners)) and not loses_if_made(position, numbers[0])


def _tops(position: Position, cards: Cards) -> Cards:
    """The highest of each suit."""
    return tuple(card for card in cards if card == position.deck.of_suit(cards, position.deck.suit(card))[0])


def _passes(position: Position) -> Cards:
    if not (unwanted := position.cards_to_shed()):
        return tuple(card for card in position.hand if position.strength(card) <= (False, _JACK))
    return (_top_trump(position),) if _top_trump(position) in unwanted else _tops(position, unwanted)


def _leads(position: Position) -> Cards:
    """Empty where manners have nothing to say."""
    if not any(map(position.on_nil, range(position.rules.players))) or boston_is_on(position):
        return ()
    count, cards = Count(position), position.legal_cards
    if position.on_nil(position.seat):
        return tuple(card for card in cards if count.above(card) > 1)
    if any(map(position.on_nil, position.partners)) or position.needs(position.side):
        return ()
    return tuple(card for card in cards if count.above(card) or count.out(position.deck.suit(card)) < _EXPOSED)


def _cards(position: Position) -> Cards:
    """Empty where manners have nothing to say."""
    assert position.winning is not None
    if boston_is_on(position) and any(map(position.on_nil, range(position.rules.players))):
        return ()  # it may be worth more than the nil
    holder, is_last = position.winning.seat, not position.yet_to_play
    winners, losers = position.winners(position.legal_cards), position.losers(position.legal_cards)
    needs = position.needs(position.side)
    wants_tricks = 0 < needs <= position.tricks_left or bags_are_free(position)
    cheapest = (position.lowest(winners),) if winners and is_last and wants_tricks else winners

    if position.on_nil(position.seat):
        return _tops(position, losers)
    nil_to_come = any(position.on_nil(seat) for seat in position.partners if seat in position.yet_to_play)
    if nil_to_come:
        is_exposed = Count(position).below(position.winning.card) <= _EXPOSED and not position.on_nil(holder)
        return winners if is_exposed and position.deck.suit(position.winning.card) == position.led else ()
    if holder in position.partners:
        if position.on_nil(holder):
            return cheapest
        if position.helps_contract(holder) or not needs:  # a failed nil's trick is only a bag
            return losers if _is_sure(position) else ()
    elif position.on_nil(holder):
        if not wins_if_made(position):
            return losers
        return cheapest if needs and is_last else ()
    return _last_to_play(position, winners, losers, wants_tricks) if is_last and winners else ()


def _last_to_play(position: Position, winners: Cards, losers: Cards, wants_tricks: bool) -> Cards:
    assert position.winning is not None
    needs, cheapest = position.needs(position.side), position.lowest(winners)
    if not needs and losers and not bags_to_spare(position) and wins_if_made(position):
        return losers
    is_needed = len(position.holding(SPADES)) < needs or bags_are_free(position)
    if any(map(position.on_nil, position.partners)):  # its only winner, or a trump, may be wanted for the cover
        can_spare = len(winners) > 1 and position.deck.suit(cheapest) == position.led
        is_needed = is_needed and (can_spare or 2 * needs > position.tricks_left)
    holders_side = position.rules.side_of(position.winning.seat)
    sets_them = holders_side != position.side and position.needs(holders_side) == position.tricks_left
    if sets_them or (position.helps_contract(position.seat) and wants_tricks and is_needed):
        return (cheapest,)
    return tuple(card for card in position.legal_cards if card == cheapest or card in losers)


def _is_sure(position: Position) -> bool:
    """Whether the card that is winning is the best left of its suit, and nobody is known to be able to trump it."""
    assert position.winning is not None
    count, rivals = Count(position), set(position.yet_to_play) & set(position.opponents)
    may_be_trumped = position.led != SPADES and not position.deck.is_trump(position.winning.card)
    ruff_is_known = may_be_trumped and (
        any((seat, position.led) in count.voids for seat in rivals)
        or bool(count.out(SPADES) and not count.out(position.deck.suit(position.winning.card)))
    )
    return not rivals or not (count.above(position.winning.card) or ruff_is_known)
