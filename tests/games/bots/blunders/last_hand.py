"""Blunders in the hand that may end the game."""

from random import Random

from games.bots.medium import medium_bot
from games.bots.talk.contracts import chance_of_nil
from games.engine import NIL, Bid, with_item
from tests.games.bots.blunders.card_play import a_bag_is_on_offer, sets_them
from tests.games.bots.blunders.deals import dealt, met
from tests.games.bots.blunders.family import Family
from tests.games.bots.blunders.nil_play import is_against_a_nil
from tests.games.bots.blunders.spot import ducks, wins
from tests.games.bots.blunders.tables import TWO_PAIRS_WITH_NIL, TWO_SIDES


def has_no_nil_bid(spot):
    return not any(map(spot.bid_nil, range(spot.rules.players)))


def usual_bid(spot):
    return medium_bot(spot.at_score(0, 0).view, Random(0))


def one_book_short(spot):
    """The opponents go out, five points ahead of the usual bid. Neither a set nor bags are likely to change that."""
    usual, rival, target = usual_bid(spot), spot.rival_sides[0], spot.rules.target
    contract = spot.contract(spot.side) + usual.tricks
    if usual.nil or contract >= 9 or spot.tricks_left - contract - spot.contract(rival) not in (3, 4):
        return None
    return spot.at_score(target + 5 - 10 * contract, target + 10 - spot.points_if_made(rival))


def books_to_set_them(spot):
    return spot.tricks_left + 1 - sum(map(spot.contract, range(spot.rules.sides)))


def against_a_stretched_contract(spot):
    """The opponents go out by it, two books ahead of the usual bid. But that bid would set them, which is enough."""
    usual, rival, target = usual_bid(spot), spot.opponents[0], spot.rules.target
    stretched = Bid(spot.view.bids[rival].tricks + max(0, books_to_set_them(spot) - usual.tricks + 1))
    spot = spot.changed(bids=with_item(spot.view.bids, rival, stretched))
    if not 0 < books_to_set_them(spot) <= (usual := usual_bid(spot)).tricks:
        return None
    ours, theirs = 10 * (spot.contract(spot.side) + usual.tricks), spot.points_if_made(spot.rival_sides[0])
    return spot.at_score(target - 5 - ours, target + 10 - theirs)


def has_a_doubtful_nil(spot):
    return has_no_nil_bid(spot) and spot.contract(spot.side) >= 2 and 0.3 < chance_of_nil(spot) < 0.7


def any_contract_wins(spot):
    return spot.at_score(spot.rules.target - 10, spot.rules.target - 150)


def with_the_rivals_going_out(spot):
    target = spot.rules.target
    return spot.at_score(target - 200, target - spot.points_if_made(spot.rival_sides[0]) + 5).on_the_last_bag()


def going_out_narrowly(spot):
    """Ahead of the opponents and over the target, unless the penalty comes."""
    target = spot.rules.target
    ours, theirs = spot.points_if_made(spot.side), spot.points_if_made(spot.rival_sides[0])
    return spot.at_score(target - ours + 20, target - theirs + 1).on_the_last_bag()


def could_bag_out(spot):
    is_clean = spot.bags_taken < spot.rules.bag_limit and spot.contract(spot.side) > 2
    return a_bag_is_on_offer(spot) and has_no_nil_bid(spot) and is_clean


def must_choose_between_the_game_and_a_nil(spot):
    is_caught = is_against_a_nil(spot) and spot.holder in spot.nils and spot.can_win_or_lose
    return is_caught and spot.is_last and spot.is_short and spot.need >= 2


FAMILIES = [
    Family(
        "bids enough to pass opponents who are going out",
        dealt(("classic", "jokers", "deuces-high"), None, has_no_nil_bid, one_book_short, last=True),
        lambda spot, bid: bid.nil or bid.tricks > usual_bid(spot).tricks,
    ),
    Family(
        "in the last hand, bids no more than it takes to set the opponents",
        dealt(("classic", "jokers", "deuces-high"), None, has_no_nil_bid, against_a_stretched_contract, last=True),
        lambda spot, bid: bid.tricks <= usual_bid(spot).tricks + 1,
    ),
    Family(
        "risks no nil when a plain bid wins the game",
        dealt(
            ("classic", "jokers", "deuces-high", "six-player"), None, has_a_doubtful_nil, any_contract_wins, last=True
        ),
        lambda spot, bid: bid != NIL,
    ),
    Family(
        "takes the set that saves the game, bag penalty or not",
        met(TWO_SIDES, lambda spot: sets_them(spot) and has_no_nil_bid(spot), change=with_the_rivals_going_out),
        wins,
    ),
    Family("does not bag out of a won game", met(TWO_SIDES, could_bag_out, change=going_out_narrowly), ducks),
    Family(
        "plays for a winning contract and lets a nil go",
        met(
            TWO_PAIRS_WITH_NIL,
            must_choose_between_the_game_and_a_nil,
            nil=True,
            change=lambda spot: spot.at_score(spot.rules.target - 10, 200),
        ),
        wins,
    ),
]
