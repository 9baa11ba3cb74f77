import pytest

from games.live.refusals import Forbidden, Refused
from games.tables.models import By, Reason, Status, Table
from games.tables.seats import leaving
from games.tables.seats.departures import leavers
from games.tables.seats.presence import note_presence
from games.tables.storage.log import rebuild
from games.tables.storage.store import change
from games.tables.terms import RANKED, RANKED_PARTNERS
from tests.games.tables.builders import act, client_for, guest, guests, latest, play_to_end, play_until, table_of


@pytest.fixture
def people(db):
    return guests()


def rated(*occupants, **options):
    table = table_of(*occupants, terms=RANKED, **options)
    note_presence((table.id, who.pk) for who in occupants if not isinstance(who, str))
    return table


def drop(table, seat):
    """As the clock does to someone whose connection has gone."""
    return change(table.id, lambda draft: leaving.hand_to_bot(draft, seat, By.CLOCK))


def who_left(table):
    return {seat: departure.was_behind for seat, departure in leavers(Table.objects.get(pk=table.id)).items()}


def ending(state):
    return state.status, state.reason, state.winner


def test_leaving_a_rated_game_before_seeing_a_card_aborts_it(people):
    table = act(rated(*people), "look, bid 3")
    assert ending(leaving.leave(table.id, people[1])) == (Status.ABORTED, Reason.UNBEGUN, None)
    assert who_left(table) == {1: False}


@pytest.mark.parametrize("seen", ["look", "bid blind-nil"])
def test_after_a_look_or_a_bid_the_game_goes_on_without_the_leaver(people, seen):
    table = act(rated(*people, fixed_hands=1), seen)
    assert leaving.leave(table.id, people[0]).status == Status.PLAYING
    play_to_end(table)
    assert who_left(table) == {0: False}


def test_cards_dealt_face_up_to_someone_who_never_came_have_not_been_seen(people):
    table = table_of(*people, terms=RANKED, blind_nil=0)
    assert drop(table, 0).reason == Reason.UNBEGUN


def test_loading_the_page_counts_as_seeing_face_up_cards(people):
    table = table_of(*people, terms=RANKED, blind_nil=0)
    client_for(people[0]).get(f"/tables/{table.id}/")
    assert leaving.leave(table.id, people[0]).status == Status.PLAYING


def test_coming_back_does_not_undo_choosing_to_leave(people):
    table = act(rated(*people, fixed_hands=1), "look")
    leaving.leave(table.id, people[0])
    leaving.take_back(table.id, people[0])
    play_to_end(table)
    assert who_left(table) == {0: False}


def test_a_dropped_connection_is_forgiven_once_its_owner_is_back(people):
    table = act(rated(*people, fixed_hands=1), "look")
    drop(table, 0)
    play_until(table, lambda state: state.turn > 20)
    leaving.take_back(table.id, people[0])
    play_to_end(table)
    assert who_left(table) == {}


def test_coming_back_for_the_last_trick_does_not_wipe_out_a_long_absence(people):
    table = act(rated(*people, fixed_hands=2), "look")
    drop(table, 0)
    play_until(table, lambda state: state.turn > 105)
    leaving.take_back(table.id, people[0])
    play_to_end(table)
    assert who_left(table) == {0: False}


def test_a_departure_records_whether_the_side_was_behind(people):
    table = rated(*people, fixed_hands=2)
    totals = play_until(table, lambda state: state.game.sheet).game.standing.totals
    assert totals[0] != totals[1]
    for person in people[:2]:
        leaving.leave(table.id, person)
    play_to_end(table)
    assert who_left(table) == {0: totals[0] < totals[1], 1: totals[1] < totals[0]}


def test_leaving_a_rated_game_against_bots_loses_it(people):
    table = act(rated(people[0], "easy", "easy", "easy"), "look")
    assert ending(leaving.leave(table.id, people[0])) == (Status.FINISHED, Reason.FORFEIT, 1)


def test_a_side_may_claim_the_win_only_while_all_its_opponents_are_gone(timeline, people):
    table = act(rated(*people), "1 look, 3 look")
    leaving.leave(table.id, people[1])
    with pytest.raises(Refused, match="all of your opponents"):
        leaving.claim_win(table.id, people[0])
    drop(table, 3)
    with pytest.raises(Refused, match="Dan has 30 more seconds"):
        leaving.claim_win(table.id, people[0])
    timeline.skip(seconds=31)
    assert "Claim the win" in client_for(people[0]).get(f"/tables/{table.id}/").text
    assert ending(leaving.claim_win(table.id, people[0])) == (Status.FINISHED, Reason.FORFEIT, 0)


def test_bots_have_not_gone(people):
    table = rated(people[0], "easy", "easy", "easy")
    with pytest.raises(Refused):
        leaving.claim_win(table.id, people[0])


def test_a_side_resigns_when_both_partners_agree(people):
    table = rated(*people)
    assert leaving.resign(table.id, people[0]).status == Status.PLAYING
    pages = [client_for(person).get(f"/tables/{table.id}/").text for person in people]
    assert ["Ann offers to resign" in page for page in pages] == [False, False, True, False]

    state = leaving.resign(table.id, people[2])
    assert ending(state) == (Status.FINISHED, Reason.RESIGNED, 1)
    assert rebuild(Table.objects.get(pk=table.id)) == state
    assert who_left(table) == {}


def test_a_partner_can_decline_and_an_opponent_cannot(people):
    table = rated(*people)
    leaving.resign(table.id, people[0])
    assert leaving.play_on(table.id, people[1]).resigning == (0,)
    assert leaving.play_on(table.id, people[2]).resigning == ()
    assert leaving.resign(table.id, people[2]).status == Status.PLAYING


def test_an_offer_to_resign_lapses_at_the_next_deal(people):
    table = rated(*people)
    leaving.resign(table.id, people[0])
    assert play_until(table, lambda state: state.game.sheet and state.to_act is not None).resigning == ()


def test_a_bot_partner_always_agrees_to_resign(people):
    table = rated(people[0], "easy", "easy", "easy")
    assert ending(leaving.resign(table.id, people[0])) == (Status.FINISHED, Reason.RESIGNED, 1)


@pytest.mark.parametrize("command", [leaving.resign, leaving.claim_win, leaving.play_on, leaving.leave])
def test_a_stranger_cannot_end_a_game(people, command):
    table = rated(*people)
    with pytest.raises(Forbidden):
        command(table.id, guest("Zed"))
    assert latest(table) == table


def test_an_arranged_pair_cannot_throw_in_a_hand_that_one_of_them_has_seen(people):
    table = table_of(*people, terms=RANKED_PARTNERS)
    note_presence((table.id, person.pk) for person in people)
    act(table, "0 look")
    assert leaving.leave(table.id, people[2]).status == Status.PLAYING
    assert leaving.leave(table.id, people[1]).reason == Reason.UNBEGUN


def test_a_partner_who_runs_out_of_time_has_not_agreed_to_resign(people):
    table = act(rated(*people), "2 look")
    leaving.resign(table.id, people[0])
    assert (drop(table, 2).status, latest(table).resigning) == (Status.PLAYING, ())
    with pytest.raises(Refused, match="seconds to come back"):
        leaving.resign(table.id, people[0])
