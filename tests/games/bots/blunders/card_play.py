"""Blunders in ordinary play: a partner's winners, high trumps, and contracts that are open, made or lost."""

from dataclasses import replace

from tests.games.bots.blunders.deals import ODD_SEAT, met
from tests.games.bots.blunders.family import Family
from tests.games.bots.blunders.spot import ducks, wins
from tests.games.bots.blunders.tables import EVERY, PAIRS, PROMOTED, TWO_PAIRS, TWO_SIDES


def could_overtake_partner(spot):
    """And has a use for its high cards: a side that is dodging bags is right to spend them on one book."""
    is_partners = spot.winning and spot.holder == spot.partner and not any(map(spot.bid_nil, range(spot.rules.players)))
    return is_partners and spot.can_win_or_lose and spot.count.sure_tricks() + 1 < spot.need <= spot.tricks_left


def could_trump_partners_winner(spot):
    if not could_overtake_partner(spot) or spot.follows or spot.deck.is_trump(spot.best):
        return False
    is_first_round = spot.rules.players == 4 and spot.best[0] == "A" and spot.count.out(spot.led) >= 6
    return spot.is_last or (
        is_first_round and not any((seat, spot.led) in spot.count.voids for seat in spot.yet_to_play)
    )


def could_overtake_partners_winner(spot):
    if not (could_overtake_partner(spot) and spot.is_last and spot.follows):
        return False
    return spot.count.above(spot.best) or spot.is_master(spot.legal_cards[0])


def could_waste_a_top_trump_on_partner(spot):
    is_sure = could_overtake_partner(spot) and (
        spot.is_last or (spot.deck.is_trump(spot.best) and spot.is_master(spot.best))
    )
    return is_sure and any(card in spot.deck.promoted for card in spot.winners(spot.legal_cards))


def can_win_cheaply_or_dearly(spot):
    if not (spot.could_take_the_book and spot.is_short):
        return False
    winners = spot.winners(spot.legal_cards)
    return spot.count.above(winners[0]) < spot.count.above(winners[-1])


def pays_no_more_than_it_must(spot, play):
    cheapest = spot.winners(spot.legal_cards)[-1]
    return ducks(spot, play) or spot.count.above(play.card) == spot.count.above(cheapest)


def could_spend_a_promoted_card(spot):
    if not (spot.is_last and spot.holder in spot.opponents and not spot.nils and not spot.bid_nil(spot.seat)):
        return False
    winners = spot.winners(spot.legal_cards)
    if (
        not winners
        or winners[0] not in spot.deck.promoted
        or not spot.count.sure_tricks() < spot.need <= spot.tricks_left
    ):
        return False
    return spot.count.above(winners[-1]) >= spot.count.above(winners[0]) + 2


def contract_hangs_on_it(spot):
    is_nearly_over = spot.need == 1 and spot.tricks_left <= 3 and not spot.trumps
    return spot.could_take_the_book and (spot.need == spot.tricks_left or is_nearly_over)


def sets_them(spot):
    """And it has too little in trumps to count on doing so later."""
    is_their_last_chance = spot.could_take_the_book and spot.needs(spot.rival_sides[0]) == spot.tricks_left
    return is_their_last_chance and len(spot.trumps) <= 1 and not spot.has_sure_trump


def can_stay_out(spot):
    """With few cards and only small trumps, so that ducking this book does not just put off winning one."""
    is_late = spot.could_take_the_book and spot.tricks_left <= 7 and spot.rivals_are_settled
    return is_late and len(spot.trumps) <= 2 and all(spot.count.above(card) >= 2 for card in spot.trumps)


def a_bag_is_on_offer(spot):
    return can_stay_out(spot) and not spot.need


def is_set_already(spot):
    return can_stay_out(spot) and spot.need > spot.tricks_left


def a_book_is_free(spot):
    return spot.could_take_the_book and not spot.need and (spot.follows or not spot.has_sure_trump)


def without_a_bag_limit(spot):
    return spot.changed(rules=replace(spot.rules, bag_limit=0))


def needs_a_book_opposite_the_odd_seat(spot):
    return spot.partner == ODD_SEAT and spot.could_take_the_book and spot.is_short and spot.need >= 2


FAMILIES = [
    Family("does not trump its partner's winner", met(PAIRS, could_trump_partners_winner), ducks, absurd=True),
    Family(
        "does not overtake a book that its partner has won",
        met(PAIRS, could_overtake_partners_winner),
        lambda spot, play: ducks(spot, play) or spot.count.above(play.card) == spot.count.above(spot.best),
        absurd=True,
    ),
    Family(
        "does not waste a joker or high deuce on its partner's book",
        met(PROMOTED, could_waste_a_top_trump_on_partner),
        lambda spot, play: ducks(spot, play) or play.card not in spot.deck.promoted,
        absurd=True,
    ),
    Family(
        "keeps a joker or high deuce when a small trump wins",
        met(PROMOTED, could_spend_a_promoted_card),
        lambda spot, play: play.card != spot.winners(spot.legal_cards)[0],
        absurd=True,
    ),
    Family(
        "wins with the cheapest card that will do", met(EVERY, can_win_cheaply_or_dearly), pays_no_more_than_it_must
    ),
    Family("takes the book that its contract hangs on", met(EVERY, contract_hangs_on_it), wins, absurd=True),
    Family(
        "takes a book it needs opposite a wild bid and random cards",
        met(("odd partner",), needs_a_book_opposite_the_odd_seat),
        wins,
    ),
    Family("takes the book that sets the opponents", met(TWO_SIDES, sets_them), wins),
    Family("with every contract settled, refuses a bag", met(EVERY, a_bag_is_on_offer), ducks),
    Family("with its contract lost, leaves the bags to the others", met(EVERY, is_set_already), ducks),
    Family(
        "refuses the bag that brings the penalty",
        met(EVERY, a_bag_is_on_offer, change=lambda spot: spot.on_the_last_bag()),
        ducks,
    ),
    Family("takes a book where bags are free", met(TWO_PAIRS, a_book_is_free, change=without_a_bag_limit), wins),
    Family(
        "takes a book in a hand that bids itself",
        met(("bids itself",), lambda spot: spot.could_take_the_book and spot.follows),
        wins,
    ),
]
