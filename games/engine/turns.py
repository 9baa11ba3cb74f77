"""How a hand moves: the actions open to a seat, and the hand that each one leads to."""

from dataclasses import replace

from games.engine.actions import DROP, KEEP, LOOK, MISDEAL, Action, Bid, Draw, Look, Misdeal, Pass, Play, Say
from games.engine.bidding import bid_fault, estimate_fault, legal_bids, legal_estimates, misdeal_fault, next_bidder
from games.engine.cards import Card, without
from games.engine.errors import IllegalAction
from games.engine.hand import Deal, Hand, Phase, SeatCard, with_item
from games.engine.passing import open_parcel
from games.engine.rules import Rules
from games.engine.tricks import (
    breaks_spades,
    card_fault,
    is_first_trick,
    legal_cards,
    open_trick,
    opening_leader,
    trick_winner,
)

_DUTIES = {
    Phase.DRAFTING: "must keep or drop the top card",
    Phase.BIDDING: "must bid",
    Phase.PASSING: "must pass a card",
    Phase.PLAYING: "must play a card",
}


def begin_hand(rules: Rules, deal: Deal, face_down: frozenset[int], bids_itself: bool) -> Hand:
    hand = Hand(
        dealer=deal.dealer,
        phase=Phase.DRAFTING,
        to_act=rules.left_of(deal.dealer),
        held=tuple(map(rules.ranking.sorted, deal.held)) or ((),) * rules.players,
        face_down=face_down,
        bids=(None,) * rules.players,
        tricks=(0,) * rules.players,
        bids_itself=bids_itself,
        stock=deal.stock,
        said=(None,) * rules.players if rules.bids_as_team else (),
    )
    return hand if hand.stock else _before_the_lead(rules, hand)


def legal_actions(rules: Rules, hand: Hand, seat: int) -> tuple[Action, ...]:
    look = (LOOK,) if seat in hand.face_down else ()
    if seat != hand.to_act:
        return look
    if hand.phase is Phase.DRAFTING:
        return KEEP, DROP
    if hand.phase is Phase.BIDDING:
        misdeal = () if misdeal_fault(rules, hand, seat) else (MISDEAL,)
        return *look, *legal_bids(rules, hand, seat), *legal_estimates(rules, hand, seat), *misdeal
    if hand.phase is Phase.PASSING:
        return tuple(map(Pass, dict.fromkeys(hand.held[seat])))
    trick, first = open_trick(rules, hand.plays), is_first_trick(rules, hand.plays)
    cards = legal_cards(rules, hand.held[seat], trick, hand.broken, first)
    return tuple(map(Play, dict.fromkeys(cards)))


def take_action(rules: Rules, hand: Hand, seat: int, action: Action) -> Hand:
    if isinstance(action, Look):
        if seat not in hand.face_down:
            raise IllegalAction(seat, "cannot look: the cards are already face up")
        return replace(hand, face_down=hand.face_down - {seat})
    if seat != hand.to_act:
        raise IllegalAction(seat, "cannot act out of turn")
    match hand.phase, action:
        case Phase.DRAFTING, Draw(keep):
            return _draw(rules, hand, seat, keep)
        case Phase.BIDDING, Bid() as bid:
            return _bid(rules, hand, seat, bid)
        case Phase.BIDDING, Say() as estimate:
            return _say(rules, hand, seat, estimate)
        case Phase.BIDDING, Misdeal():
            return _throw_in(rules, hand, seat)
        case Phase.PASSING, Pass(card):
            return _pass(rules, hand, seat, card)
        case Phase.PLAYING, Play(card):
            return _play(rules, hand, seat, card)
    raise IllegalAction(seat, f"{_DUTIES[hand.phase]} now")


def _before_the_lead(rules: Rules, hand: Hand) -> Hand:
    """Give the turn to the next bidder, or else to the next passer, or else to the opening leader."""
    if not hand.bids_itself and (bidder := next_bidder(rules, hand.bids, hand.dealer, hand.said)) is not None:
        return replace(hand, phase=Phase.BIDDING, to_act=bidder)
    if parcel := open_parcel(rules, hand.bids, hand.dealer, len(hand.passes)):
        return replace(hand, phase=Phase.PASSING, to_act=parcel.giver)
    return replace(hand, phase=Phase.PLAYING, to_act=opening_leader(rules, hand))


def _draw(rules: Rules, hand: Hand, seat: int, keep: bool) -> Hand:
    top, second = hand.stock[:2]
    taken, discarded = (top, second) if keep else (second, top)
    hand = replace(
        hand,
        held=with_item(hand.held, seat, rules.ranking.sorted((*hand.held[seat], taken))),
        discards=(*hand.discards, SeatCard(seat, discarded)),
        stock=hand.stock[2:],
        to_act=rules.left_of(seat),
    )
    return hand if hand.stock else _before_the_lead(rules, hand)


def _bid(rules: Rules, hand: Hand, seat: int, bid: Bid) -> Hand:
    if fault := bid_fault(rules, hand, seat, bid):
        raise IllegalAction(seat, fault)
    shown = {seat, *rules.partners_of(seat)} if bid.is_blind_contract else {seat}
    hand = replace(hand, bids=with_item(hand.bids, seat, bid), face_down=hand.face_down - shown)
    return _before_the_lead(rules, hand)


def _say(rules: Rules, hand: Hand, seat: int, estimate: Say) -> Hand:
    if fault := estimate_fault(rules, hand, seat, estimate):
        raise IllegalAction(seat, fault)
    return _before_the_lead(rules, replace(hand, said=with_item(hand.said, seat, estimate)))


def _throw_in(rules: Rules, hand: Hand, seat: int) -> Hand:
    if fault := misdeal_fault(rules, hand, seat):
        raise IllegalAction(seat, fault)
    return replace(hand, phase=Phase.THROWN_IN, to_act=None, face_down=frozenset(), thrown_in_by=seat)


def _pass(rules: Rules, hand: Hand, seat: int, card: Card) -> Hand:
    if card not in hand.held[seat]:
        raise IllegalAction(seat, f"cannot pass {card} without holding it")
    parcel = open_parcel(rules, hand.bids, hand.dealer, len(hand.passes))
    assert parcel is not None
    passes = (*hand.passes, SeatCard(seat, card))
    held = with_item(hand.held, seat, without(hand.held[seat], card))
    if len(passes) == parcel.span.stop:
        arrived = (passes[index].card for index in parcel.span)
        held = with_item(held, parcel.receiver, rules.ranking.sorted((*held[parcel.receiver], *arrived)))
    return _before_the_lead(rules, replace(hand, held=held, passes=passes))


def _play(rules: Rules, hand: Hand, seat: int, card: Card) -> Hand:
    trick = open_trick(rules, hand.plays)
    if fault := card_fault(rules, hand.held[seat], trick, hand.broken, card, is_first_trick(rules, hand.plays)):
        raise IllegalAction(seat, fault)
    play = SeatCard(seat, card)
    hand = replace(
        hand,
        held=with_item(hand.held, seat, without(hand.held[seat], card)),
        plays=(*hand.plays, play),
        broken=hand.broken or breaks_spades(rules, trick, card),
        to_act=rules.left_of(seat),
    )
    if len(trick) + 1 < rules.players:
        return hand
    winner = trick_winner(rules, (*trick, play)).seat
    hand = replace(hand, tricks=with_item(hand.tricks, winner, hand.tricks[winner] + 1), to_act=winner)
    return hand if hand.held[winner] else replace(hand, phase=Phase.FINISHED, to_act=None)
