import pytest

from games.engine import PRESETS, parse_rules
from games.engine.records.files import FoundRecord
from games.engine.records.referee import verdict
from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.sheets import keeping
from games.sheets.models import Sheet, as_calls
from games.sheets.totals import add_up
from tests.games.engine.random_play import random_game, random_record
from tests.games.sheets.sheets import NAMES, enter, parts, sheet_of, totals
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import guest, member

pytestmark = pytest.mark.django_db

EVEN = "3 3 3 3 / 7 6 - -"


@pytest.mark.parametrize("preset", PRESETS)
def test_the_bids_and_books_of_a_random_game_get_the_referees_points_bags_and_winner(preset):
    rules, caller = parse_rules({"preset": preset, "max_hands": 3}), Caller(guest())
    for seed in range(2):
        sheet = ok(caller.post("sheets", rules=rules.options(), players=NAMES[: rules.players]))
        for number, hand in enumerate(random_game(rules, seed, hands=9).sheet):
            sheet = ok(
                caller.post(f"sheets/{sheet['id']}/hands", hand=number, bids=as_calls(hand.bids), tricks=hand.tricks)
            )
        judged = verdict(FoundRecord(1, random_record(rules, seed, hands=9)))
        assert judged["over"]
        assert [hand["points"] for hand in sheet["hands"]] == [hand["points"] for hand in judged["hands"]]
        assert all(sheet[name] == judged[name] for name in ("totals", "bags", "over", "winner"))


def test_the_api_tells_a_stale_hand_an_impossible_one_and_a_stranger_apart():
    sheet = sheet_of("classic", EVEN)
    keeper, route, sound = (
        Caller(sheet.keeper),
        f"sheets/{sheet.pk}/hands",
        {"hand": 1, "bids": ["3"] * 4, "tricks": [4, 3, 3, 3]},
    )
    for caller, changes, status, why in [
        (keeper, {"hand": 0}, 409, "not the next hand"),
        (keeper, {"tricks": [4, 4, 4, 4]}, 422, "add up to 16"),
        (keeper, {"bids": ["9", "3", "9", "3"]}, 422, "Dana cannot take the side's contract to 18"),
        (keeper, {"bids": ["lots"] * 4}, 422, "'lots' is not a bid"),
        (keeper, {"reneged": [0, 0]}, 422, "against another"),
        (Caller(guest()), {}, 403, "keeper's link"),
    ]:
        response = caller.post(route, sound | changes)
        assert (response.status_code, why in response.json()["detail"]) == (status, True), response.text
    assert ok(Caller().get(f"sheets/{sheet.pk}"))["totals"] == [61, 60]
    assert keeper.post("sheets", rules="cutthroat", players=NAMES).status_code == 422


def test_what_is_sent_twice_is_written_once_even_after_it_was_removed():
    sheet = sheet_of()
    for _twice in range(2):
        keeping.add_hand(sheet.keeper, sheet, 0, *parts(EVEN), token="a")
        keeping.adjust(sheet.keeper, sheet, 1, -10, "Talking across the table", token="b")
    assert totals(sheet) == (61, 50)
    keeping.set_removed(sheet.keeper, sheet, 0, True)
    keeping.add_hand(sheet.keeper, sheet, 0, *parts(EVEN), token="a")
    assert totals(sheet) == (0, -10)


def test_a_correction_carries_through_to_the_bag_penalty_further_down():
    sheet = sheet_of("classic", "2 3 2 3 / 7 6 - -", "1 3 1 3 / 7 6 - -")
    assert totals(sheet) == (68, 120)
    keeping.correct_hand(sheet.keeper, sheet, 0, *parts("1 3 1 3 / 7 6 - -"))
    assert add_up(sheet).game.standing == ((-50, 120), (0, 0))


def test_hands_after_an_earlier_ending_are_kept_and_count_again_if_it_is_taken_back():
    sheet = sheet_of("jjd", "- - - - / 7 6 - -", "5 6 - - / 7 6 - -")
    keeping.correct_hand(sheet.keeper, sheet, 0, *parts("- - - - / 13 0 - -"))
    assert ([row.counts for row in add_up(sheet).rows], add_up(sheet).winner) == ([True, False], 0)
    with pytest.raises(Refused, match="over"):
        enter(sheet, "5 6 - - / 7 6 - -")
    keeping.correct_hand(sheet.keeper, sheet, 0, *parts("- - - - / 8 5 - -"))
    assert totals(sheet) == (132, 110)


def test_a_blind_bid_that_a_correction_has_made_doubtful_still_scores_and_its_books_can_be_corrected():
    sheet = sheet_of("blind-nil-200", "5 3 5 3 / 5 8 - -", "blind-nil 3 3 3 / 0 5 4 4")
    keeping.correct_hand(sheet.keeper, sheet, 0, *parts(EVEN))
    keeping.correct_hand(sheet.keeper, sheet, 1, *parts("blind-nil 3 3 3 / 0 5 3 5"))
    hand, before, _after, _counts = add_up(sheet).rows[1]
    assert keeping.doubt_about(sheet, hand, before) == "Renée cannot bid blind without being 100 points behind."
    assert totals(sheet) == (291, 124)


def test_the_deal_moves_left_and_goes_back_with_the_last_hand():
    sheet = sheet_of("classic", EVEN, EVEN, dealer=3)
    dealers = [sheet.dealer]
    for position, removed in (1, True), (1, False), (0, True):
        keeping.set_removed(sheet.keeper, sheet, position, removed)
        dealers.append(sheet.dealer)
    assert dealers == [1, 0, 1, 1]


def test_only_the_keepers_link_writes_and_it_can_be_taken_back():
    sheet, friend = sheet_of(), guest()
    with pytest.raises(NotFound):
        keeping.take_up(friend, sheet, "guess")
    keeping.take_up(friend, sheet, key := sheet.key)
    keeping.enter_bids(friend, sheet, 0, ["3"] * 4)
    keeping.take_back(sheet.keeper, sheet)
    with pytest.raises(Forbidden):
        keeping.enter_bids(friend, sheet, 0, None)
    with pytest.raises(NotFound):
        keeping.take_up(friend, sheet, key)


def test_other_rules_score_every_hand_again_but_must_seat_the_same_players():
    sheet = sheet_of("classic", "nil 3 3 3 / 0 5 3 5")
    keeping.amend(sheet.keeper, sheet, sheet.names, "set", parse_rules({"nil": 50}), "")
    assert totals(sheet) == (80, 64)
    with pytest.raises(BadRequest, match="other players or sides"):
        keeping.amend(sheet.keeper, sheet, sheet.names, "set", PRESETS["solo"], "")


def test_sheets_follow_a_guest_who_registers_into_their_download_and_go_with_the_account():
    sheet, ann = sheet_of("classic", EVEN), member("Ann")
    shared = sheet_of(keeper=sheet.keeper)
    keeping.take_up(guest(), shared, shared.key)
    claim_guest(sheet.keeper, ann)
    assert data_of(ann)["score_sheets"][0]["hands"][0]["tricks"] == [7, 6, None, None]
    erase(ann)
    assert list(Sheet.objects.all()) == [shared]
