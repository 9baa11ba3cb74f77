import pytest

from games.engine.errors import IllegalAction
from games.engine.hand import Phase
from tests.games.engine.positions import after, dealt, legal


def test_a_player_who_has_not_looked_may_only_look_or_bid_blind():
    assert legal(dealt()) == ["look", "bid blind-nil"]
    with pytest.raises(IllegalAction, match="must look"):
        after(dealt(), "bid 3")


def test_a_player_may_look_out_of_turn_without_moving_the_turn():
    assert legal(dealt(), seat=2) == ["look"]
    game = after(dealt(), "2 look")
    assert (game.to_act, game.hand.face_down) == (0, {0, 1, 3})


def test_looking_gives_up_the_blind_bid():
    with pytest.raises(IllegalAction, match="after seeing the cards"):
        after(dealt(), "look, bid blind-nil")


def test_nobody_looks_twice():
    with pytest.raises(IllegalAction, match="already face up"):
        after(dealt(), "look, look")


def test_blind_nil_shows_the_cards_to_the_bidder_alone():
    assert after(dealt(), "bid blind-nil").hand.face_down == {1, 2, 3}


def test_with_no_blind_bids_the_cards_are_dealt_face_up():
    assert dealt(blind_nil=0).hand.face_down == set()


@pytest.mark.parametrize(("totals", "face_down"), [((0, 99), set()), ((0, 100), {0, 2}), ((50, -50), {1, 3})])
def test_blind_bids_can_be_kept_for_a_side_that_is_far_behind(totals, face_down):
    assert dealt(blind_behind=100, totals=totals).hand.face_down == face_down


def test_behind_is_measured_from_the_leader():
    assert dealt(preset="cutthroat", blind_behind=100, totals=(0, 50, 120)).hand.face_down == {0}


def test_nobody_is_behind_in_a_fixed_hand():
    assert dealt(blind_behind=100, fixed_hands=2, totals=(0, 300)).hand.face_down == set()


def test_blind_nil_is_legal_only_where_nil_would_be():
    assert legal(after(dealt(min_team_bid=4), "look, bid 3, bid blind-nil")) == ["look"]


def test_blind_six_shows_both_partners_their_cards_and_skips_the_partners_bid():
    game = after(dealt(blind_six=True), "bid blind-6")
    assert game.hand.face_down == {1, 3}
    assert after(game, "1 look, 1 bid 3, 3 look, 3 bid 3").hand.phase is Phase.PLAYING


def test_both_sides_may_bid_blind_six():
    assert after(dealt(blind_six=True), "bid blind-6, bid blind-6").hand.phase is Phase.PLAYING


def test_a_partners_look_rules_out_blind_six():
    game = dealt(blind_six=True, blind_nil=0)
    assert legal(game) == ["look", "bid blind-6"]
    assert legal(after(game, "2 look")) == ["look"]


def test_only_a_pairs_first_bidder_may_bid_blind_six():
    assert legal(after(dealt(blind_six=True), "bid blind-nil, bid blind-nil")) == ["look", "bid blind-nil"]
