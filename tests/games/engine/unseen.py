"""Rearranging the cards that a seat cannot see, to show that something does not depend on them."""

from dataclasses import replace
from random import Random

from games.engine.hand import Phase, SeatCard


def rearrange_unseen(game, seat, seed=0):
    """A game that `seat` (None: a spectator) cannot tell from this one.

    It shuffles together the other hands, the seat's own while face down, the stock, the opponent's discards and the
    cards that others are in the middle of passing. Cards passed within another pair change to match.
    """
    hand, rules = game.hand, game.rules
    if hand is None:
        return game
    hidden = [other for other in range(rules.players) if other != seat or other in hand.face_down]
    hidden = [other for other in hidden if other != hand.thrown_in_by]
    stock_seen = int(hand.phase is Phase.DRAFTING and seat == hand.to_act)
    delivered = len(hand.passes) - len(in_transit(hand))

    pool = [card for other in hidden for card in hand.held[other]] + list(hand.stock[stock_seen:])
    pool += [card for owner, card in hand.discards + in_transit(hand) if owner != seat]
    shuffled = Random(seed).sample(pool, len(pool))
    renamed, draw = dict(zip(pool, shuffled, strict=True)), iter(shuffled)

    def redrawn(items):
        return tuple(item if item.seat == seat else SeatCard(item.seat, next(draw)) for item in items)

    own_pair = () if seat is None else (seat, *rules.partners_of(seat))
    old_passes = tuple(
        SeatCard(giver, card if giver in own_pair else renamed.get(card, card))
        for giver, card in hand.passes[:delivered]
    )
    rearranged = replace(
        hand,
        held=tuple(
            rules.ranking.sorted([next(draw) for _ in cards]) if other in hidden else cards
            for other, cards in enumerate(hand.held)
        ),
        stock=hand.stock[:stock_seen] + tuple(next(draw) for _ in hand.stock[stock_seen:]),
        discards=redrawn(hand.discards),
        passes=old_passes + redrawn(in_transit(hand)),
    )
    return replace(game, hand=rearranged)


def in_transit(hand):
    """The passes that have left the giver's hand and not yet reached the partner's."""
    if hand.phase is not Phase.PASSING:
        return ()
    start = len(hand.passes)
    while start and hand.passes[start - 1].seat == hand.to_act:
        start -= 1
    return hand.passes[start:]
