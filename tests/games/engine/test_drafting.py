from games.engine.hand import Phase
from games.engine.view import seat_view
from tests.games.engine.positions import after, dealt, legal


def draft():
    return dealt("AS 2C 3D KH", preset="two-player")


def test_the_non_dealer_drafts_first():
    assert draft().hand.dealer == 1
    assert (legal(draft(), seat=0), legal(draft(), seat=1)) == (["keep", "drop"], [])


def test_keep_takes_the_top_card_and_drop_takes_the_next():
    assert after(draft(), "0 keep, 1 drop").hand.held == (("AS",), ("KH",))


def test_only_the_drafter_sees_the_top_card():
    assert [seat_view(draft(), seat).top_card for seat in (0, 1, None)] == ["AS", None, None]


def test_the_drafter_sees_both_cards_and_the_opponent_neither():
    game = after(draft(), "keep")
    drafter, opponent = seat_view(game, 0), seat_view(game, 1)
    assert (drafter.hand, drafter.discarded) == (("AS",), ("2C",))
    assert (opponent.hand, opponent.discarded) == ((), ())


def test_the_draft_leaves_thirteen_cards_each_and_the_non_dealer_to_bid():
    game = after(draft(), ", ".join(["keep", "drop"] * 13))
    assert [len(held) for held in game.hand.held] == [13, 13]
    assert (game.hand.phase, game.to_act) == (Phase.BIDDING, 0)


def test_a_first_hand_that_bids_itself_is_still_drafted():
    game = dealt(preset="two-player", first_hand_bids_itself=True)
    assert after(game, ", ".join(["keep"] * 26)).hand.phase is Phase.PLAYING
