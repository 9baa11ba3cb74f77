from dataclasses import replace
from functools import partial
from random import Random

import pytest

from games.engine.records.record import steps
from games.live.consumer import RECONNECT
from games.live.refusals import Forbidden, Refused
from games.players.accounts.erasure import erase
from games.players.accounts.guests import claim_guest
from games.tables.models import Table
from games.tables.play.dealing import deal
from games.tables.play.moves import Actor, make_move
from games.tables.seats import seating
from games.tables.seats.hosting import offer_seat
from games.tables.state import Handover, Occupant, Person
from games.tables.storage.log import rebuild
from games.tables.storage.store import change
from games.tables.terms import DUPLICATE, FIXTURE, LESSON, OPEN_PLAY, RANKED
from tests.games.replays.games import moments, play_at_random, record, view
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import client_for, guests, latest, member, play_out_the_hand, table_of
from tests.games.tables.pages import cards_in, press, table_page, words_in

pytestmark = pytest.mark.django_db


def with_a_seat_on_offer(host, **options):
    return offer_seat(table_of(host, "easy", "easy", "easy", **options).id, host, 1, True)


def next_hand(table):
    play_out_the_hand(table)
    return change(table.id, deal)


def test_a_latecomer_sees_none_of_the_bots_cards_and_sits_down_for_the_next_hand(sockets):
    ann, mia = *guests(1), member(always_look=True)
    table = with_a_seat_on_offer(ann, blind_nil=0)
    browser = client_for(mia)
    page = sockets.at(table, mia, browser)
    assert "Take Dodo's seat" in words_in(page.parts["offer"])

    press(browser, table, "sit", 1)
    assert "You take Dodo's seat when this hand ends" in words_in(page.catch_up().parts["offer"])
    assert not cards_in("".join(page.received) + table_page(browser, table))
    assert ok(Caller(mia).join(table, seat=1))["hand"] is None
    with pytest.raises(Forbidden):
        make_move(table.id, Actor.person(mia.pk), table.turn, table.game.legal_actions(0)[0])

    state = next_hand(table)
    assert (state.seats[1], state.handovers) == (Occupant(Person.of(mia)), ())
    assert page.close_code() == RECONNECT
    assert cards_in(sockets.at(table, mia, browser).parts["hand"]) == set(state.game.hand.held[1])


def test_between_hands_the_seat_is_taken_at_once():
    ann, bob = guests(2)
    table = play_out_the_hand(with_a_seat_on_offer(ann))
    assert seating.sit(table.id, bob, 1).seat_of(bob.pk) == 1


@pytest.mark.parametrize("terms", [RANKED, OPEN_PLAY, FIXTURE, DUPLICATE, LESSON])
def test_only_a_casual_game_takes_latecomers(terms):
    with pytest.raises(Refused, match="only during an unrated game"):
        with_a_seat_on_offer(*guests(1), terms=terms)


def test_only_a_bots_own_seat_can_be_offered():
    ann, bob = guests(2)
    table = table_of(ann, bob, "easy", "easy")
    press(client_for(bob), table, "leave")
    with pytest.raises(Refused, match="a person's"):
        offer_seat(table.id, ann, 1, True)


def test_one_person_has_one_seat_and_one_seat_has_one_person():
    ann, bob, cat = guests(3)
    table = offer_seat(with_a_seat_on_offer(ann).id, ann, 2, True)
    promised = seating.sit(table.id, bob, 1)
    assert seating.sit(table.id, bob, 1) == promised
    for player, seat, reason in [
        (ann, 2, "already have a seat"),
        (bob, 2, "already have a seat"),
        (cat, 1, "is taken"),
        (cat, 3, "is taken"),
        (cat, 9, "is taken"),
    ]:
        with pytest.raises(Refused, match=reason):
            seating.sit(table.id, player, seat)


@pytest.mark.parametrize("event", ["withdrawn", "erased", "registers", "logs in as the host"])
def test_a_promised_seat_follows_what_happens_before_the_next_deal(event):
    mia, sam, [bob] = member(), member("Sam"), guests(1)
    table = seating.sit(with_a_seat_on_offer(mia).id, bob, 1)
    happen, occupant, handovers = {
        "withdrawn": (partial(offer_seat, table.id, mia, 1, False), Occupant(bot="easy"), ()),
        "erased": (partial(erase, bob), Occupant(bot="easy"), (Handover(1),)),
        "registers": (partial(claim_guest, bob, sam), Occupant(Person.of(sam)), ()),
        "logs in as the host": (partial(claim_guest, bob, mia), Occupant(bot="easy"), (Handover(1),)),
    }[event]
    happen()
    state = next_hand(table)
    assert (state.seats[1], state.handovers) == (occupant, handovers)


def test_a_game_with_a_latecomer_rebuilds_and_has_a_record_and_a_replay(client):
    ann, bob = guests(2)
    table = seating.sit(with_a_seat_on_offer(ann, fixed_hands=2).id, bob, 1)
    assert rebuild(Table.objects.get()) == replace(latest(table), due_at=None)
    ended = play_at_random(table, Random(1))[-1]
    assert rebuild(Table.objects.get()) == latest(table)

    written = record(table)
    assert list(steps(written))[-1].game == ended.game
    assert [len(hand["made_by"]) > 3 * 13 for hand in written["hands"]] == [True, False]
    assert "Dodo" in view(client, table, at=1)["seat-1"]
    assert "Bob" in view(client, table, at=len(moments(table)) - 1)["seat-1"]
