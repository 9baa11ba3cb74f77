"""What a good partner would never do, whatever a search says. A search chooses only among what is left."""

from games.bots.blind import FAR_BEHIND, is_within_reach
from games.bots.counting import Count
from games.bots.outlook import bags_are_free, boston_is_on, loses_if_made, wins_if_made
from games.bots.position import Position
from games.bots.talk.estimates import honest_estimate
from games.engine import LOOK, NIL, SPADES, Action, Bid, Cards, Play

_EXPOSED = 3  # with no more unseen cards below the winning one, a partner on nil may be unable to duck it


def well_mannered(position: Position) -> list[Action]:
    """The bids or cards that are left, in the view's own order. With the cards face down, `look` is first."""
    if position.view.hand is None:
        return [LOOK, *(bid for bid in position.legal_bids if _is_worth_a_thought(position, bid))]
    if position.is_to_estimate:
        may_go_nil = NIL in position.legal_bids and not _nil_is_rude(position)
        return [NIL, honest_estimate(position)] if may_go_nil else [honest_estimate(position)]
    if position.legal_bids:
        return [
            *([bid for bid in position.legal_bids if not (bid.nil and _nil_is_rude(position))] or position.legal_bids)
        ]
    return [Play(card) for card in _cards(position) or position.legal_cards]


def _is_worth_a_thought(position: Position, blind: Bid) -> bool:
    rules, totals = position.rules, position.view.totals
    if not is_within_reach(position, blind):
        return False
    if blind.tricks > rules.blind_from + 1 and not loses_if_made(position, Bid(blind.tricks - 1, blind=True)):
        return False  # so high a contract is only for when no less will do
    pays_more = not blind.nil or rules.blind_nil > rules.nil or rules.blind_nil_pass > rules.nil_pass
    beside_a_nil = blind.nil and any(map(position.bid_nil, position.partners))
    return pays_more and not beside_a_nil and max(totals) - totals[position.side] >= FAR_BEHIND


def _nil_is_rude(position: Position) -> bool:
    top_trump = position.deck.sorted(position.deck.of_suit(position.rules.pack, SPADES))[0]
    if top_trump in position.hand and not position.rules.nil_pass:
        return True
    numbers = [bid for bid in position.legal_bids if not bid.nil]
    if position.is_to_estimate:
        numbers = [Bid(max(1, position.rules.min_team_bid))]
    if not numbers or position.rules.bidding == "suicide":  # there, a number would force the nil on the partner
        return False
    if wins_if_made(position, numbers[0]):
        return True
    return any(map(position.bid_nil, position.partners)) and not loses_if_made(position, numbers[0])


def _cards(position: Position) -> Cards:
    """Empty where manners have nothing to say."""
    if position.winning is None:
        return ()
    if boston_is_on(position) and any(map(position.on_nil, range(position.rules.players))):
        return ()  # it may be worth more than the nil
    holder, is_last = position.winning.seat, not position.yet_to_play
    winners, losers = position.winners(position.legal_cards), position.losers(position.legal_cards)
    needs = position.needs(position.side)
    wants_tricks = 0 < needs <= position.tricks_left or bags_are_free(position)
    cheapest = (position.lowest(winners),) if winners and is_last and wants_tricks else winners

    if position.on_nil(position.seat):
        return losers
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
    if is_last and winners:
        trumps = len(position.holding(SPADES))
        covering = any(map(position.on_nil, position.partners))
        must_win = (
            position.helps_contract(position.seat)
            and wants_tricks
            and (covering or trumps < needs or bags_are_free(position))
        )
        return cheapest if must_win else tuple(card for card in position.legal_cards if card in cheapest + losers)
    return ()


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
