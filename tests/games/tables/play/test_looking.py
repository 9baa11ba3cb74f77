from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.engine.actions import LOOK, Bid
from games.players.preferences import DEFAULTS
from games.tables.play.moves import Actor, Stale, make_move
from tests.games.tables.builders import act, client_for, guest, guests, latest, member, play_until, table_of
from tests.games.tables.pages import actions_in, cards_in, press, table_page

pytestmark = pytest.mark.django_db


def test_reconnecting_does_not_turn_face_down_cards_up(sockets):
    ann, *_ = players = guests()
    table = table_of(*players)
    sockets.at(table, ann).close()

    for html in (table_page(client_for(ann), table), sockets.at(table, ann).html):
        assert cards_in(html) == set()
        assert actions_in(html) == ["look", "bid blind-nil"]
    assert latest(table) == table


def test_reconnecting_does_not_offer_blind_nil_to_someone_who_has_looked(sockets):
    ann, *_ = players = guests()
    table = table_of(*players)
    first = sockets.at(table, ann)
    first.click("look")
    first.wait_for(lambda: cards_in(first.html))
    assert 0 not in latest(table).game.hand.face_down, "The cards were sent before the look was committed"
    first.close()

    second = sockets.at(table, ann)
    for html in (table_page(client_for(ann), table), second.html):
        assert cards_in(html) == set(table.game.hand.held[0])
        assert "bid blind-nil" not in actions_in(html)
    second.click("bid blind-nil")
    assert second.notice() == "You cannot bid blind after seeing the cards."


def test_a_blind_nil_turns_the_cards_up():
    ann, *_ = players = guests()
    table = act(table_of(*players), "bid blind-nil")
    assert cards_in(table_page(client_for(ann), table)) == set(table.game.hand.held[0])


def test_a_bid_from_a_page_that_missed_a_look_does_not_undo_it():
    ann, *_ = players = guests()
    seen = act(table_of(*players), "0 look")
    act(seen, "1 look")
    make_move(seen.id, Actor.person(ann.pk), seen.turn, Bid(3), known=seen)
    assert latest(seen).game.hand.face_down == {2, 3}


def test_a_look_is_not_spoilt_by_a_bid_that_lands_first():
    _, bob, *_ = players = guests()
    seen = table_of(*players)
    act(seen, "look, bid 3")
    assert make_move(seen.id, Actor.person(bob.pk), seen.turn, LOOK).game.hand.face_down == {2, 3}


def test_a_look_clicked_in_one_hand_does_not_turn_up_the_next():
    ann, *_ = players = guests()
    seen = table_of(*players)
    play_until(seen, lambda state: state.game.sheet and state.to_act is not None)
    with pytest.raises(Stale):
        make_move(seen.id, Actor.person(ann.pk), seen.turn, LOOK)


def test_a_look_never_moves_a_deadline(settings):
    settings.SPADES_PACE = 1
    table = table_of("easy", *guests(3))
    with time_machine.travel(timezone.now() + timedelta(seconds=0.5)):
        act(table, "1 look")
    state = latest(table)
    assert table.due_at is not None
    assert (state.due_at, state.turn, state.version) == (table.due_at, table.turn, table.version + 1)


def test_always_show_my_cards_turns_up_this_hand_and_every_later_one_for_that_person_alone():
    _, bob, *_ = players = guests()
    table = table_of(*players)
    press(client_for(bob), table, "always-look")
    assert latest(table).game.hand.face_down == {0, 2, 3}

    second_hand = play_until(table, lambda state: state.game.sheet and state.to_act is not None)
    assert second_hand.game.hand.face_down == {0, 2, 3}
    assert table_of(bob, "easy", "easy", "easy").game.hand.face_down == {1, 2, 3}


def test_always_show_my_cards_can_be_turned_off_in_the_settings():
    mia = member(always_look=True)
    client_for(mia).post("/settings/preferences/", DEFAULTS | {"always_look": False})
    assert 0 in table_of(mia, "easy", "easy", "easy").game.hand.face_down


def test_a_spectator_who_always_looks_turns_up_nothing():
    table = table_of(*guests())
    press(client_for(guest()), table, "always-look")
    assert latest(table) == table
