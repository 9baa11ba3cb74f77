"""The manners of the searching levels, each over positions of its kind. Medium's are beside its examples."""

from dataclasses import replace

import pytest

from games.bots.counting import Count
from games.bots.position import Position
from games.engine.actions import NIL, Bid
from games.engine.hand import Phase, with_item
from tests.games.bots import positions
from tests.games.bots.positions import (
    at_score,
    can_win_or_lose,
    card_chosen,
    choice,
    holder,
    needs,
    no_nils,
    on_nil,
    partner,
    plays_last,
    short_of_tricks,
    under,
    winners,
    wins,
)

pytestmark = pytest.mark.parametrize("level", ["hard", "expert"])


def met(condition, phase=Phase.PLAYING):
    return positions.met(condition, phase)[:150]


def covering(view):
    return on_nil(view, partner(view)) and not view.bids[view.seat].nil and can_win_or_lose(view)


def an_opponent_has_the_trick(view):
    return no_nils(view) and plays_last(view) and can_win_or_lose(view) and holder(view) != partner(view)


def an_opponents_nil_has_the_trick(view):
    ours = (view.seat, partner(view))
    return can_win_or_lose(view) and on_nil(view, holder(view)) and not any(view.bids[seat].nil for seat in ours)


def nil_hands():
    return met(lambda view: view.rules.sides == 2 and choice(view) == "bid nil", Phase.BIDDING)


def test_it_rescues_its_partners_nil(level):
    assert all(wins(view, level) for view in met(lambda v: covering(v) and holder(v) == partner(v)))


def test_it_plays_over_a_low_lead_with_its_partners_nil_to_come(level):
    def exposed(view):
        rank = view.rules.ranking.rank
        return (
            covering(view)
            and view.rules.players == 4
            and len(view.trick) == 1
            and not on_nil(view, holder(view))
            and rank(view.trick[0].card) <= rank("5C")
        )

    assert all(wins(view, level) for view in met(lambda v: exposed(v) and len(v.hand) > 8))


def test_it_ducks_on_its_own_nil(level):
    assert not any(wins(view, level) for view in met(lambda v: on_nil(v, v.seat) and can_win_or_lose(v)))


def test_it_leaves_an_opponents_nil_holding_the_trick(level):
    assert not any(wins(view, level) for view in met(an_opponents_nil_has_the_trick))


def test_it_makes_a_game_winning_contract_before_chasing_a_nil(level):
    found = met(lambda v: an_opponents_nil_has_the_trick(v) and plays_last(v) and short_of_tricks(v))
    assert all(wins(at_score(view, 490, 0), level) for view in found)


def test_it_never_takes_a_trick_that_its_partner_has_won(level):
    found = met(lambda v: no_nils(v) and plays_last(v) and can_win_or_lose(v) and holder(v) == partner(v))
    assert not any(wins(view, level) for view in found)


def test_it_leaves_its_partner_a_card_that_nothing_unseen_beats_in_a_suit_that_both_rivals_have_followed(level):
    def partner_has_the_master(view):
        if not (no_nils(view) and can_win_or_lose(view) and holder(view) == partner(view)) or plays_last(view):
            return False
        deck, best = view.rules.ranking, dict(view.trick)[partner(view)]
        count = Count(Position(view))
        return (
            count.out(deck.suit(best))
            and not count.above(best)
            and not any(suit == deck.suit(best) for seat, suit in count.voids if seat != view.seat)
        )

    assert not any(wins(view, level) for view in met(lambda v: v.rules.players == 4 and partner_has_the_master(v)))


def test_it_wins_with_the_cheapest_card_that_will_do(level):
    for view in met(lambda v: an_opponent_has_the_trick(v) and short_of_tricks(v) and len(winners(v)) > 1):
        assert card_chosen(view, level) == min(winners(view), key=view.rules.ranking.rank)


@pytest.mark.parametrize("options", [{"bag_limit": 0}, {"bag_penalty": 0}], ids=str)
def test_it_does_not_dodge_a_trick_where_bags_are_free(level, options):
    assert all(
        wins(under(view, **options), level) for view in met(lambda v: an_opponent_has_the_trick(v) and needs(v) <= 0)
    )


def test_it_bids_nil_on_most_hands_that_medium_would(level):
    hands = nil_hands()
    assert sum(choice(view, level) == "bid nil" for view in hands) > len(hands) / 2


def test_it_never_bids_nil_with_the_top_trump(level):
    for view in nil_hands():
        hand = (view.rules.ranking.sorted(view.rules.pack)[0], *view.hand[1:])
        assert choice(at_score(replace(view, hand=hand), 300, 460), level) != "bid nil"


def test_it_does_not_bid_nil_after_its_partner_or_when_a_plain_contract_wins_the_game(level):
    for view in nil_hands():
        assert choice(replace(view, bids=with_item(view.bids, partner(view), NIL)), level) != "bid nil"
        winning = at_score(replace(view, bids=with_item(view.bids, partner(view), Bid(4))), 470, 0)
        assert choice(winning, level) != "bid nil"


def test_it_takes_a_trick_that_it_needs_from_a_partner_whose_nil_has_failed(level):
    def with_partner_on_nil(view):
        return replace(view, bids=with_item(view.bids, partner(view), NIL))

    def only_a_bag(view):
        partner_has_it = no_nils(view) and plays_last(view) and can_win_or_lose(view) and holder(view) == partner(view)
        return partner_has_it and view.tricks[partner(view)] and short_of_tricks(with_partner_on_nil(view))

    assert all(wins(with_partner_on_nil(view), level) for view in met(only_a_bag))
