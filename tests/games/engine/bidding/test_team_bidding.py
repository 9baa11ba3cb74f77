import pytest

from games.engine import IllegalAction, Malformed, Phase, Say, parse_action, seat_view
from tests.games.engine.positions import after, dealt, legal, looked


def team(**options):
    return looked(bidding="team", **options)


def turns(game, actions):
    seats = []
    for action in actions.split(","):
        seats.append(game.to_act)
        game = after(game, action)
    return seats


def test_each_side_in_turn_speaks_and_its_first_speaker_bids_for_both():
    talk = "say 3+1, say 2+0, bid 6, say 0+2, say 4+0, bid 4"
    assert turns(team(), talk) == [0, 2, 0, 1, 3, 1]
    view = seat_view(after(team(), talk), None).as_json()
    assert (view["said"], view["bids"]) == (["3+1", "0+2", "2+0", "4+0"], ["6", "4", None, None])
    assert (view["phase"], view["to_act"]) == ("playing", 0)


def test_the_partner_of_a_nil_bids_the_contract_and_two_nils_need_none():
    assert turns(team(), "bid nil, say 5+0, bid 5, bid nil, bid nil, play 2C") == [0, 2, 2, 1, 3, 0]


def test_a_second_nil_cannot_make_board():
    assert "bid nil" not in legal(after(team(min_team_bid=4), "bid nil"))


def test_the_contract_runs_from_board_to_every_trick_whatever_was_said():
    assert legal(after(team(min_team_bid=4), "say 0+0, say 13+0")) == [f"bid {tricks}" for tricks in range(4, 14)]


def test_a_blind_contract_ends_its_sides_bidding_and_shows_both_hands():
    game = after(dealt(bidding="team", blind_six=True, blind_to=10), "bid blind-9")
    assert (game.to_act, game.hand.face_down) == (1, {1, 3})


@pytest.mark.parametrize(
    ("so_far", "action", "reason"),
    [
        ("", "bid 3", "must give an estimate before"),
        ("", "say 3+4", "0 to 3 possibles"),
        ("", "say 12+2", "more than the 13 tricks"),
        ("say 1+0, say 1+0", "say 2+0", "must bid the side's contract now"),
        ("say 1+0, say 1+0", "bid nil", "as a number"),
        ("say 1+0, say 1+0", "bid 0", "at least 1"),
    ],
)
def test_a_refusal_says_what_is_wanted(so_far, action, reason):
    with pytest.raises(IllegalAction, match=reason):
        after(after(team(), so_far) if so_far else team(), action)


@pytest.mark.parametrize("text", ["say 3+1", "SAY 3 + 1", "say 03+1"])
def test_an_estimate_is_read_as_people_type_it(text):
    assert parse_action(text) == Say(3, 1)


@pytest.mark.parametrize("text", ["say", "say three", "say 3 1", "say 3+", "bid blind-5", "bid blind-14"])
def test_what_is_no_estimate_or_blind_contract_is_malformed(text):
    with pytest.raises(Malformed):
        parse_action(text)


def test_without_team_bidding_nobody_has_said_anything():
    assert seat_view(looked(), 0).as_json()["said"] == [None] * 4


def test_a_least_bid_leaves_room_for_the_partners_unless_they_can_go_nil():
    assert legal(looked(min_bid=2, nil=0, blind_nil=0)) == [f"bid {tricks}" for tricks in range(2, 12)]
    assert legal(after(looked(min_bid=2), "bid 12, bid 2")) == ["bid nil"]


def test_a_least_bid_never_leaves_board_out_of_the_partners_reach():
    assert legal(looked(min_bid=2, min_team_bid=13))[-2:] == ["bid 11", "bid 13"]


LOW = "2C 3C 4C 5C 6C 7C 8C 9C 2D 3D 4D 5D"


@pytest.mark.parametrize(
    ("last_cards", "misdeal", "allowed"),
    [
        (f"{LOW} AH", "never", False),
        (f"{LOW} AH", "no-trumps", True),
        (f"{LOW} TS", "no-trumps", False),
        (f"{LOW} TS", "no-trumps-or-no-faces", True),
        (f"{LOW} JS", "no-trumps-or-no-faces", False),
    ],
)
def test_who_may_call_a_misdeal(last_cards, misdeal, allowed):
    assert ("misdeal" in legal(looked(last_cards, misdeal=misdeal))) == allowed


def test_a_misdeal_is_offered_only_after_a_look_and_before_speaking():
    assert "misdeal" not in legal(dealt(misdeal="no-trumps"))
    assert "misdeal" not in legal(after(team(misdeal="no-trumps"), "say 0+0, say 0+0"))


def test_a_misdeal_shows_the_callers_cards_scores_nothing_and_moves_the_deal_on():
    game = after(looked(misdeal="no-trumps"), "bid 1, misdeal")
    assert (game.hand.phase, game.sheet, game.deals_done, game.next_dealer) == (Phase.THROWN_IN, (), 1, 0)
    assert seat_view(game, None).shown == game.hand.held[1]
    assert dealt(game=game).to_act == 1
