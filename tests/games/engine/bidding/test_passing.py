import pytest

from games.engine.errors import IllegalAction
from games.engine.hand import Phase
from games.engine.view import seat_view
from tests.games.engine.positions import after, dealt, legal, looked

# Seat 0 holds the clubs, 1 the diamonds, 2 the hearts and 3 the spades.


def test_the_nil_bidder_passes_first_and_gets_as_many_back():
    game = after(looked(nil_pass=2), "bid 3, bid 3, bid nil, bid 3")
    game = after(game, "2 pass AH, 2 pass KH, 0 pass 2C, 0 pass 3C")
    assert (game.hand.phase, game.to_act) == (Phase.PLAYING, 0)
    assert game.hand.held[0][:2] == ("AH", "KH")
    assert game.hand.held[2][-2:] == ("3C", "2C")


def test_passed_cards_arrive_together_after_the_last():
    game = after(looked(nil_pass=2), "bid nil, bid 3, bid 3, bid 3, pass AC")
    partner = seat_view(game, 2)
    assert (partner.received, len(partner.hand)) == ((), 13)
    partner = seat_view(after(game, "pass KC"), 2)
    assert (partner.received, len(partner.hand)) == (("AC", "KC"), 15)


def test_the_partner_may_pass_the_same_card_back():
    game = after(looked(nil_pass=1), "bid nil, bid 3, bid 3, bid 3")
    assert after(game, "pass AC, pass AC").hand.held == game.hand.held


def test_a_card_cannot_be_passed_twice():
    game = after(looked(nil_pass=2), "bid nil, bid 3, bid 3, bid 3, pass AC")
    assert "pass AC" not in legal(game)
    with pytest.raises(IllegalAction, match="without holding it"):
        after(game, "pass AC")


def test_a_plain_nil_passes_nothing_where_only_blind_nil_does():
    assert after(looked(blind_nil_pass=2), "bid nil, bid 3, bid 3, bid 3").hand.phase is Phase.PLAYING


def test_two_nils_in_a_pair_make_one_exchange_by_the_first_bidders_count():
    game = after(dealt(nil_pass=1, blind_nil_pass=2), "look, bid nil, look, bid 3, bid blind-nil, look, bid 3")
    assert after(game, "0 pass AC, 2 pass 2H").hand.phase is Phase.PLAYING


def test_a_nil_that_passes_nothing_leaves_the_exchange_to_the_partners_blind_nil():
    game = after(dealt(blind_nil_pass=1), "look, bid nil, look, bid 3, bid blind-nil, look, bid 3")
    assert after(game, "2 pass AH, 0 pass 2C").hand.phase is Phase.PLAYING


def test_pairs_exchange_in_the_order_of_their_nil_bidders():
    game = after(looked(nil_pass=1), "bid 3, bid nil, bid nil, bid 3")
    assert after(game, "1 pass AD, 3 pass 2S, 2 pass AH, 0 pass 2C").hand.phase is Phase.PLAYING


def test_two_copies_of_a_card_are_one_choice_and_both_may_be_passed():
    game = after(looked("AS AS", players=6, nil_pass=2), "bid nil, bid 3, bid 3, bid 3, bid 3, bid 3")
    assert legal(game).count("pass AS") == 1
    assert seat_view(after(game, "pass AS, pass AS"), 3).received == ("AS", "AS")
