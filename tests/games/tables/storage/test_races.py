import pytest

from games.live.refusals import Refused
from games.tables import tasks
from games.tables.models import Status, Table
from games.tables.play.moves import Stale
from games.tables.seats import seating
from games.tables.storage.log import rebuild
from tests.games.tables.builders import act, client_for, guests, latest, play_to_end, table_of
from tests.games.tables.pages import actions_in, table_page
from tests.games.tables.races import on_postgresql, race

pytestmark = [on_postgresql, pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize(("first", "second"), [("1 look", "0 bid 3"), ("0 bid 3", "1 look")])
def test_a_look_and_another_seats_bid_both_count_and_blind_nil_is_gone(first, second):
    _, bob, *_ = players = guests()
    table = act(table_of(*players), "0 look")

    _, lost = race(lambda: act(table, first), lambda: act(table, second))

    state = latest(table)
    assert lost.result() == state == rebuild(Table.objects.get())
    assert (state.to_act, state.game.hand.face_down) == (1, {2, 3})
    offered = actions_in(table_page(client_for(bob), table))
    assert "bid nil" in offered
    assert "bid blind-nil" not in offered


def test_a_blind_nil_that_races_the_same_seats_look_is_refused():
    table = table_of(*guests())
    looked, lost = race(lambda: act(table, "look"), lambda: act(table, "bid blind-nil"))
    with pytest.raises(Refused, match="cannot bid blind after seeing the cards"):
        lost.result()
    assert latest(table) == looked


def test_of_two_tabs_bidding_at_once_one_counts():
    table = act(table_of(*guests()), "look")
    won, lost = race(lambda: act(table, "bid 3"), lambda: act(table, "bid 4"))
    with pytest.raises(Stale):
        lost.result()
    assert latest(table) == won


def test_two_workers_with_the_same_task_make_one_bid():
    table = table_of("easy", *guests(3), blind_nil=0)
    _, lost = race(lambda: tasks.advance(table.id, 0), lambda: tasks.advance(table.id, 0))
    lost.result()
    assert latest(table).version == table.version + 1


def test_of_two_people_racing_for_a_seat_one_is_told_that_it_is_taken():
    ann, bob, cat = guests(3)
    table = table_of(ann)
    _, lost = race(lambda: seating.sit(table.id, bob, 1), lambda: seating.sit(table.id, cat, 1))
    with pytest.raises(Refused, match="That seat is taken"):
        lost.result()
    assert [person.name for person in latest(table).people_present] == ["Ann", "Bob"]


def test_two_people_taking_the_last_two_seats_at_once_start_the_game():
    ann, bob, cat, dan = guests()
    table = table_of(ann, bob)
    race(lambda: seating.sit(table.id, cat, 2), lambda: seating.sit(table.id, dan, 3))
    assert latest(table).status == Status.PLAYING


def test_two_people_asking_for_a_rematch_at_once_meet_at_one_table():
    ann, bob = guests(2)
    table = play_to_end(table_of(ann, bob, "easy", "easy", fixed_hands=1))
    opened, joined = race(lambda: seating.rematch(table.id, ann), lambda: seating.rematch(table.id, bob))
    assert joined.result().id == opened.id
    assert (latest(opened).seats, latest(opened).status) == (table.seats, Status.PLAYING)
    assert Table.objects.count() == 2
