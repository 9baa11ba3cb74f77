import pytest

from games.engine.actions import Bid
from games.engine.errors import IllegalAction
from games.engine.hand import Phase
from tests.games.engine.positions import after, dealt, legal, looked


def bids(*calls):
    return [f"bid {call}" for call in calls]


def test_the_dealers_left_bids_first_and_leads_first():
    game = looked()
    assert (game.hand.dealer, game.to_act) == (3, 0)
    game = after(game, "0 bid 3, 1 bid 3, 2 bid 3, 3 bid 3")
    assert (game.hand.phase, game.to_act) == (Phase.PLAYING, 0)


def test_the_first_bidder_may_bid_nil_or_any_number_of_tricks():
    assert legal(looked()) == bids("nil", *range(1, 14))


def test_nobody_bids_out_of_turn():
    with pytest.raises(IllegalAction, match="Seat 1 cannot act out of turn"):
        after(looked(), "1 bid 3")


def test_nobody_plays_before_the_bidding_ends():
    with pytest.raises(IllegalAction, match="must bid now"):
        after(looked(), "play AC")


def test_a_side_cannot_bid_more_than_thirteen():
    game = after(looked(), "bid 10, bid 13")
    assert legal(game) == bids("nil", 1, 2, 3)
    with pytest.raises(IllegalAction, match="contract to 14"):
        after(game, "bid 4")


def test_the_partner_of_a_bid_of_thirteen_can_still_bid():
    assert legal(after(looked(), "bid 13, bid 1")) == bids("nil")
    assert legal(after(looked(nil=0, blind_nil=0), "bid 13, bid 1")) == bids(0)


def test_the_cap_on_a_contract_is_the_length_of_the_hand():
    assert legal(looked(preset="cutthroat"))[-1] == "bid 17"


def test_zero_is_a_bid_only_where_nil_is_not():
    assert legal(looked(nil=0, blind_nil=0)) == bids(*range(14))
    with pytest.raises(IllegalAction, match="must bid nil, not 0"):
        after(looked(), "bid 0")


@pytest.mark.parametrize("bid", [Bid(-1), Bid(3, nil=True), Bid(3, blind=True), Bid(3, nil=True, blind=True)])
def test_a_bid_that_has_no_notation_is_refused(bid):
    game = dealt(blind_six=True) if bid.blind else looked()
    with pytest.raises(IllegalAction, match="must bid a number of tricks"):
        game.act(0, bid)


def test_the_last_of_a_side_to_bid_must_reach_the_minimum():
    game = looked(min_team_bid=4)
    assert legal(game) == bids("nil", *range(1, 14))
    assert legal(after(game, "bid 1, bid 4")) == bids(*range(3, 13))
    assert legal(after(game, "bid 4, bid 4")) == bids("nil", *range(1, 10))


def test_the_minimum_binds_a_lone_player_at_once():
    assert legal(looked(preset="solo", min_team_bid=4)) == bids(*range(4, 14))


def test_the_minimum_waits_for_the_third_of_three_partners():
    game = after(looked(players=6, team_size=3, min_team_bid=4), "bid nil, bid 4, bid nil, bid 1")
    assert legal(game) == bids(*range(4, 18))


def test_mirror_bids_the_number_of_trumps_or_nil_with_none():
    game = dealt("AS KS 2S", preset="mirror")
    assert legal(game) == bids(3)
    assert legal(after(game, "bid 3")) == bids("nil")


def test_whiz_bids_the_number_of_trumps_or_nil():
    game = dealt("AS KS 2S", preset="whiz")
    assert legal(game) == bids("nil", 3)
    assert legal(after(game, "bid 3")) == bids("nil")


def test_mirror_counts_promoted_cards_as_trumps():
    assert legal(dealt("AS 2H 2D 2C", preset="mirror", deck="deuces-high")) == bids(4)


@pytest.mark.parametrize("preset", ["mirror", "whiz"])
def test_the_cap_on_a_contract_does_not_bind_a_count_of_trumps(preset):
    game = dealt("2S 3S 4S 5S 6S 7S 8S 9S", "", "TS JS QS KS AS BJ LJ", preset=preset, deck="jokers")
    assert "bid 7" in legal(after(game, "bid 8, bid nil"))


def test_in_suicide_exactly_one_of_each_pair_bids_nil():
    game = after(dealt(preset="suicide", min_team_bid=0), "bid nil, bid 2")
    assert legal(game) == bids(*range(1, 14))
    assert legal(after(game, "bid 1")) == bids("nil")


def test_in_suicide_the_one_number_must_reach_the_minimum_alone():
    assert legal(dealt(preset="suicide")) == bids("nil", *range(4, 14))


def test_a_first_hand_that_bids_itself_is_dealt_face_up_and_played_at_once():
    game = dealt(first_hand_bids_itself=True, totals=(0, 200))
    assert (game.hand.phase, game.hand.face_down, game.to_act) == (Phase.PLAYING, frozenset(), 0)


def test_the_hand_after_one_that_bids_itself_is_bid():
    game = dealt(first_hand_bids_itself=True)
    while not game.awaits_deal:
        game = after(game, legal(game)[0])
    assert game.standing.totals == (0, 130)
    assert dealt(game=game).hand.phase is Phase.BIDDING
