from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.bots.levels import choose_action
from games.engine.view import seat_view
from games.tables.models import By, Kind, Move, Reason, Status
from games.tables.seats import leaving
from games.tables.seats.hosting import offer_seat
from games.tables.seats.seating import sit
from games.tables.terms import CASUAL, FIXTURE, RANKED
from games.tables.timing import uptime
from tests.games.tables.builders import act, client_for, guests, latest, play_out_the_hand, play_to_the_lead, table_of


@pytest.fixture
def people(timeline):
    return guests()


def seated(timeline, people, terms=CASUAL, **columns):
    table = table_of(*people, terms=terms, columns=columns)
    timeline.open_page(table, *people)
    return table


def timeouts(table):
    moves = Move.objects.filter(table=table.id, kind=Kind.ACTION, by=By.CLOCK).exclude(text="look")
    return list(moves.values_list("seat", "text"))


def test_a_rated_table_always_has_a_clock_and_another_only_if_asked(people):
    assert table_of(*people, terms=RANKED).due_at == timezone.now() + timedelta(seconds=30)
    assert table_of(*people, columns={"clock": 15}).due_at == timezone.now() + timedelta(seconds=15)
    assert table_of(*people).due_at is None


def test_when_the_clock_runs_out_the_medium_bot_makes_the_move(timeline, people):
    table = seated(timeline, people, RANKED)
    lead = play_to_the_lead(table)

    timeline.wait(28)
    assert timeouts(table) == []
    timeline.wait(4)

    assert timeouts(table) == [(0, str(choose_action("medium", seat_view(lead.game, 0), Random(0))))]
    assert latest(table).seats[0].is_present


def test_a_look_buys_no_time(timeline, people):
    table = seated(timeline, people, RANKED)
    timeline.wait(20)
    assert act(table, "look").due_at == table.due_at


def test_the_page_shows_the_time_that_is_left(timeline, people):
    table = seated(timeline, people, RANKED)
    timeline.wait(12)
    assert 'data-left="18.00"' in client_for(people[1]).get(f"/tables/{table.id}/").text


def test_after_two_timeouts_in_a_row_a_bot_holds_the_seat_until_its_owner_takes_it_back(timeline, people):
    table = seated(timeline, people, clock=30)
    timeline.wait(32)
    act(table, "look, bid 3, look, bid 3, look, bid 3")
    timeline.wait(32)
    assert latest(table).seats[0].bot == "medium"

    assert leaving.take_back(table.id, people[0]).seats[0].is_present


def test_a_move_of_ones_own_forgives_a_timeout(timeline, people):
    table = seated(timeline, people, clock=30)
    timeline.wait(32)
    act(table, "look, bid 3, look, bid 3, look, bid 3")
    state = latest(table)
    for _ in range(4):
        state = act(table, str(state.game.legal_actions(state.to_act)[0]))
    while state.to_act != 0:
        state = act(table, str(state.game.legal_actions(state.to_act)[0]))
    timeline.wait(32)

    assert [seat for seat, _ in timeouts(table)] == [0, 0]
    assert latest(table).seats[0].is_present


def test_three_minutes_away_gives_the_seat_to_a_bot_even_with_no_clock(timeline, people):
    table = seated(timeline, people)
    timeline.close_page(table, people[2])
    timeline.wait(176)
    assert latest(table).seats[2].is_present
    timeline.wait(12)
    assert [seat.bot for seat in latest(table).seats] == ["", "", "medium", ""]


def test_a_latecomer_whose_page_has_not_yet_opened_has_the_same_three_minutes(timeline, people):
    table = table_of(people[0], "easy", "easy", "easy")
    timeline.open_page(table, people[0])
    timeline.skip(minutes=10)
    play_out_the_hand(table)
    offer_seat(table.id, people[0], 1, True)
    sit(table.id, people[1], 1)

    timeline.skip(seconds=170)
    assert latest(table).seats[1].is_present
    timeline.skip(seconds=20)
    assert latest(table).seats[1].bot == "medium"


def test_a_seat_that_has_just_been_taken_back_is_not_lost_again_at_once(timeline, people):
    table = seated(timeline, people)
    timeline.close_page(table, people[2])
    timeline.skip(minutes=4)
    assert latest(table).seats[2].bot == "medium"
    leaving.take_back(table.id, people[2])
    timeline.skip(seconds=10)
    assert latest(table).seats[2].is_present


def test_an_old_waiting_table_does_not_close_on_someone_who_has_just_sat_down(timeline, people):
    table = table_of(people[0])
    timeline.skip(minutes=29)
    sit(table.id, people[1], 1)
    timeline.skip(minutes=2)
    assert latest(table).status == Status.WAITING


def test_someone_alone_with_bots_may_stay_away_for_hours(timeline, people):
    table = table_of(people[0], "easy", "easy", "easy")
    timeline.skip(hours=23)
    assert latest(table) == table
    timeline.skip(hours=2)
    assert (latest(table).status, latest(table).reason) == (Status.ABORTED, Reason.DESERTED)


def test_bots_do_not_play_on_for_a_lone_player_who_keeps_timing_out(timeline, people):
    table = table_of(people[0], "easy", "easy", "easy", columns={"clock": 15})
    timeline.wait(60)
    paused = latest(table)
    timeline.wait(60)
    assert paused.is_paused
    assert latest(table) == paused
    assert leaving.take_back(table.id, people[0]).due_at is not None


def test_a_waiting_table_closes_half_an_hour_after_its_last_person_was_seen(timeline, people):
    table = table_of(people[0], listed=True)
    timeline.open_page(table, people[0])
    timeline.skip(hours=2)
    timeline.close_page(table, people[0])
    timeline.skip(minutes=29)
    assert latest(table).status == Status.WAITING
    timeline.skip(minutes=2)
    assert latest(table).status == Status.ABORTED


def test_a_resumable_table_is_never_closed(timeline, people):
    table = table_of(people[0], "easy", None, "easy", terms=FIXTURE)
    sit(table.id, people[1], 2)
    for person in people[:2]:
        leaving.leave(table.id, person)
    timeline.skip(days=30)
    assert latest(table).status == Status.PLAYING


def test_a_rated_game_that_its_only_person_walks_away_from_is_lost(timeline, people):
    table = table_of(people[0], "easy", "easy", "easy", terms=RANKED)
    timeline.open_page(table, people[0])
    act(table, "look")
    timeline.close_page(table, people[0])
    timeline.wait(200)
    assert (latest(table).status, latest(table).winner) == (Status.FINISHED, 1)


def test_closing_a_rated_table_before_seeing_a_card_aborts_it(timeline, people):
    table = seated(timeline, people, RANKED)
    timeline.close_page(table, people[0])
    timeline.wait(32)
    assert (latest(table).status, latest(table).reason) == (Status.ABORTED, Reason.UNBEGUN)


def test_nobody_is_timed_out_or_unseated_while_the_web_process_is_down(timeline, people):
    table = seated(timeline, people, RANKED)
    act(table, "0 look, 1 look, 2 look, 3 look")
    timeline.skip(seconds=1)
    timeline.wait(20)
    timeline.wait(600, web=False)
    timeline.close_page(table, *people)

    timeline.wait(168)
    state = latest(table)
    assert (state.status, timeouts(table)) == (Status.PLAYING, [])
    assert all(seat.is_present for seat in state.seats)
    timeline.open_page(table, *people)
    timeline.wait(4)
    assert len(timeouts(table)) == 1


def test_even_a_quick_restart_gives_the_whole_turn_again(timeline, people):
    table = seated(timeline, people, RANKED)
    timeline.wait(28)
    uptime.beat(starting=True)
    timeline.wait(4)
    assert timeouts(table) == []
    assert latest(table).due_at == timezone.now() + timedelta(seconds=30)


def test_a_stand_in_waits_while_its_owner_cannot_come_back(timeline, people):
    table = seated(timeline, people, RANKED)
    act(table, "look")
    timeline.traveller.shift(timedelta(seconds=10))
    leaving.leave(table.id, people[0])
    timeline.wait(60, web=False)
    assert latest(table).turn == 0
    timeline.wait(4)
    assert latest(table).turn == 1
