"""Blunders in the play around a nil: one's own, a partner's and an opponent's."""

from games.engine import NIL, Bid, with_item
from tests.games.bots.blunders.deals import ODD_SEAT, met
from tests.games.bots.blunders.family import Family
from tests.games.bots.blunders.spot import ducks, wins
from tests.games.bots.blunders.tables import EVERY_WITH_NIL, PAIRS_WITH_NIL, TWO_PAIRS_WITH_NIL


def can_duck(spot):
    return spot.seat in spot.nils and spot.can_win_or_lose


def can_shed_a_high_card_of_a_short_suit(spot):
    if spot.seat not in spot.nils or not spot.follows or len(spot.legal_cards) > 3:
        return False
    losers = spot.losers(spot.legal_cards)
    return len(losers) > 1 and spot.count.below(losers[0]) >= spot.count.below(losers[-1]) + 4


def is_dangerous(spot, card):
    """Even as the lowest of its suit, it is above most of what is out."""
    lowest = spot.holding(spot.deck.suit(card))[-1]
    return spot.count.below(lowest) >= max(3, spot.count.above(lowest))


def is_harmless(spot, card):
    return not spot.deck.is_trump(card) and spot.count.below(card) <= 1 < spot.count.above(card)


def is_a_wasted_discard(spot, card):
    """The last card of a suit is not one, since a void is of use."""
    return is_harmless(spot, card) and len(spot.holding(spot.deck.suit(card))) > 1


def can_discard_a_danger(spot):
    if spot.seat not in spot.nils or spot.led is None or spot.follows:
        return False
    losers = spot.losers(spot.legal_cards)
    return any(is_dangerous(spot, card) for card in losers) and any(is_a_wasted_discard(spot, card) for card in losers)


def could_lead_a_high_card(spot):
    if spot.seat not in spot.nils or spot.led:
        return False
    cards = spot.legal_cards
    return any(spot.count.above(card) <= 1 for card in cards) and any(is_harmless(spot, card) for card in cards)


def covers(spot):
    return spot.partner in spot.nils and not spot.bid_nil(spot.seat)


def can_rescue(spot):
    """Those still to play are unlikely to be forced over the partner's card."""
    in_trouble = covers(spot) and spot.holder == spot.partner and spot.can_win_or_lose
    return in_trouble and (spot.is_last or spot.count.below(spot.best) >= spot.count.above(spot.best))


def partner_is_exposed(spot):
    if not (covers(spot) and len(spot.view.trick) == 1 and spot.follows and spot.can_win_or_lose):
        return False
    is_early = spot.tricks_left > 6 and (spot.partner, spot.led) not in spot.count.voids
    is_low_lead = spot.is_low(spot.best, "5") and spot.count.below(spot.best) <= 2 and spot.holder not in spot.nils
    return is_early and is_low_lead and not spot.is_low(spot.legal_cards[0], "9")


def endangers_partner(spot, card):
    suit = spot.deck.suit(card)
    may_follow = (spot.partner, suit) not in spot.count.voids and spot.count.out(suit) >= 6
    return spot.is_low(card, "5") and spot.count.below(card) <= 1 and may_follow


def can_lead_high_or_low(spot):
    if not covers(spot) or spot.led or len(spot.nils) > 1:
        return False
    plain = [card for card in spot.legal_cards if not spot.deck.is_trump(card)]
    return any(map(spot.is_master, plain)) and any(endangers_partner(spot, card) for card in plain)


def partner_is_safe(spot):
    is_theirs = spot.is_last and spot.holder not in spot.nils and spot.can_win_or_lose
    if not (covers(spot) and is_theirs and spot.is_short and spot.follows):
        return False
    # It wins without the best card of the suit, which may be wanted for the cover.
    return len(spot.winners(spot.legal_cards)) > 1 or 2 * spot.need > spot.tricks_left


def is_against_a_nil(spot):
    return spot.nils and not any(map(spot.bid_nil, (spot.seat, *spot.partners)))


def a_nil_is_caught(spot):
    """Its partner cannot save it, and the book is one that this side can spare."""
    if not (is_against_a_nil(spot) and spot.holder in spot.nils and spot.can_win_or_lose):
        return False
    can_spare = 2 * spot.need <= spot.tricks_left if spot.rules.sides == 2 else not spot.need
    return can_spare and not set(spot.rules.partners_of(spot.holder)) & set(spot.yet_to_play)


def lets_a_nil_off(spot, card):
    """A winner that nobody is likely to trump, so that it is no way off the lead either."""
    suit = spot.deck.suit(card)
    all_follow = spot.count.out(suit) >= spot.rules.players and all(void != suit for _, void in spot.count.voids)
    return spot.is_master(card) and all_follow


def can_lead_under_a_nil(spot):
    if not is_against_a_nil(spot) or spot.led or spot.need or spot.tricks_left < 3:
        return False
    if any(2 * spot.needs(side) > spot.tricks_left for side in spot.rival_sides):
        return False  # a set may be the better prize
    followed = [card for card in spot.legal_cards if (spot.nils[0], spot.deck.suit(card)) not in spot.count.voids]
    return any(is_harmless(spot, card) for card in followed) and any(lets_a_nil_off(spot, card) for card in followed)


def with_partner_on_nil(spot):
    """And this seat bidding for both."""
    bids = with_item(spot.view.bids, spot.seat, Bid(spot.contract(spot.side)))
    return spot.changed(bids=with_item(bids, spot.partner, NIL))


def partner_has_another_book(spot):
    """Which would be only a bag, had the partner bid nil."""
    is_partners = spot.is_last and spot.holder == spot.partner and spot.can_win_or_lose and not spot.nils
    if not is_partners or spot.bid_nil(spot.seat) or not spot.view.tricks[spot.partner]:
        return False
    return with_partner_on_nil(spot).is_short


def with_nil(tables, condition):
    return met(tables, condition, nil=True)


FAMILIES = [
    Family("on nil, ducks when it can", with_nil(EVERY_WITH_NIL, can_duck), ducks, absurd=True),
    Family(
        "on nil, sheds a high loser and keeps the low one",
        with_nil(EVERY_WITH_NIL, can_shed_a_high_card_of_a_short_suit),
        lambda spot, play: ducks(spot, play) and play.card != spot.legal_cards[-1],
    ),
    Family(
        "on nil, discards a danger before a harmless card",
        with_nil(EVERY_WITH_NIL, can_discard_a_danger),
        lambda spot, play: ducks(spot, play) and not is_a_wasted_discard(spot, play.card),
    ),
    Family(
        "on nil, does not lead a winner",
        with_nil(EVERY_WITH_NIL, could_lead_a_high_card),
        lambda spot, play: spot.count.above(play.card) > 1,
        absurd=True,
    ),
    Family(
        "overtakes its partner's nil",
        with_nil(PAIRS_WITH_NIL, lambda spot: can_rescue(spot) and spot.follows),
        wins,
        absurd=True,
    ),
    Family(
        "trumps to save its partner's nil",
        with_nil(PAIRS_WITH_NIL, lambda spot: can_rescue(spot) and not spot.follows),
        wins,
        absurd=True,
    ),
    Family(
        "saves the nil of a partner who plays at random",
        with_nil(("odd partner",), lambda spot: spot.partner == ODD_SEAT and can_rescue(spot)),
        wins,
    ),
    Family("plays over a low lead ahead of its partner's nil", with_nil(TWO_PAIRS_WITH_NIL, partner_is_exposed), wins),
    Family(
        "does not lead low into its partner's nil",
        with_nil(TWO_PAIRS_WITH_NIL, can_lead_high_or_low),
        lambda spot, play: not endangers_partner(spot, play.card),
    ),
    Family("takes a book it needs once its partner's nil is safe", with_nil(PAIRS_WITH_NIL, partner_is_safe), wins),
    Family(
        "takes a book it needs from its partner's failed nil",
        met(
            ("classic", "jokers", "deuces-high", "six-player", "eight-player"),
            partner_has_another_book,
            change=with_partner_on_nil,
        ),
        wins,
    ),
    Family("leaves an opponent's nil holding the book", with_nil(EVERY_WITH_NIL, a_nil_is_caught), ducks),
    Family(
        "with its contract made, does not lead a winner at a nil",
        with_nil(EVERY_WITH_NIL, can_lead_under_a_nil),
        lambda spot, play: not lets_a_nil_off(spot, play.card),
    ),
]
