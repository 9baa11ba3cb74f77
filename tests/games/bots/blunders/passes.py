"""Blunders in passing. Each is the last card of its parcel, since the order within one is free."""

from tests.games.bots.blunders.bids import top_trumps
from tests.games.bots.blunders.deals import passes
from tests.games.bots.blunders.family import Family
from tests.games.bots.blunders.tables import PASSING


def is_the_lone_nil(spot):
    return spot.bid_nil(spot.seat) and not spot.bid_nil(spot.partner)


def holds_the_top_trump(spot):
    """And no other that is sure to win, or the nil would be lost anyway."""
    top = top_trumps(spot.rules)
    return is_the_lone_nil(spot) and top[0] in spot.hand and sum(card in top[:4] for card in spot.hand) == 1


def holds_a_danger(spot):
    short_and_high = (not spot.is_low(card, "Q") and len(spot.holding(spot.deck.suit(card))) <= 2 for card in spot.hand)
    return is_the_lone_nil(spot) and any(short_and_high)


def keeps_its_guards(spot, passed):
    return not spot.is_low(passed.card, "6")


def has_a_low_card_to_return(spot):
    return not spot.bid_nil(spot.seat) and any(spot.is_low(card, "6") for card in spot.hand)


FAMILIES = [
    Family(
        "on nil, passes the top trump",
        passes(PASSING, holds_the_top_trump),
        lambda spot, passed: passed.card == top_trumps(spot.rules)[0],
        absurd=True,
    ),
    Family(
        "on nil, passes a high card and keeps its low ones",
        passes(PASSING, holds_a_danger),
        keeps_its_guards,
        absurd=True,
    ),
    Family(
        "passes no trump or winner back to a nil",
        passes(PASSING, has_a_low_card_to_return),
        lambda spot, passed: spot.is_low(passed.card, "J"),
        absurd=True,
    ),
    Family(
        "with both on nil, keeps the top trump and passes low",
        passes(PASSING, lambda spot: top_trumps(spot.rules)[0] in spot.hand, both=True),
        lambda spot, passed: spot.is_low(passed.card, "J"),
        absurd=True,
    ),
    Family(
        "with both on nil, hands back no high card that it was given",
        passes(PASSING, lambda spot: any(not spot.is_low(card, "Q") for card in spot.view.received), both=True),
        lambda spot, passed: passed.card not in spot.view.received or spot.is_low(passed.card, "J"),
        absurd=True,
    ),
]
