from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.live.consumer import RECONNECT
from games.live.refusals import Forbidden, Refused
from games.players.accounts.bans import shut_out
from games.players.accounts.blocks import block
from games.players.accounts.guests import claim_guest
from games.players.models import Player
from games.tables.models import Move, Seat, Table
from games.tables.seats import asking, hosting, leaving, seating
from games.tables.seats.presence import note_presence
from games.tables.seats.private_links import link_key, move_seat
from games.tables.state import Ask, Occupant, Person
from games.tables.storage import codec
from games.tables.storage.log import rebuild
from games.tables.terms import DUPLICATE, FIXTURE, OPEN_PLAY, PRACTICE, RANKED
from games.tables.web.consumers import TableConsumer, catch_up
from tests.games.replays.games import end
from tests.games.tables.builders import client_for, guest, guests, latest, member, table_of
from tests.games.tables.pages import cards_in, press, table_page, told, words_in
from tests.games.tables.races import on_postgresql, race

pytestmark = pytest.mark.django_db


def with_absent(table, *seats):
    """A minute on, those in `seats` have had no page open, and the others have one."""
    now = timezone.now()
    Move.objects.filter(table=table.id).update(at=now - timedelta(minutes=1))
    Seat.objects.filter(table=table.id).update(seen_at=now)
    Seat.objects.filter(table=table.id, number__in=seats).update(seen_at=now - timedelta(minutes=1))
    return table


@pytest.fixture
def asked():
    """Ann hosts, Bob is absent, Cat plays on, and Dan has asked for Bob's seat."""
    ann, bob, cat, dan = guests(4)
    table = with_absent(table_of(ann, bob, cat, "easy"), 1)
    asking.ask(table.id, dan, 1)
    return latest(table), ann, bob, cat, dan


def notices(player):
    return [notice.text for notice in player.notices.all()]


def test_a_newcomer_asks_and_sees_the_cards_only_once_the_host_agrees(sockets):
    ann, bob, cat = guests(3)
    table = with_absent(table_of(ann, bob, cat, "easy", blind_nil=0), 1)
    browser = Client()
    host, other, visitor = sockets.at(table, ann), sockets.at(table, cat), sockets.at(table, client=browser)
    visitor.run(catch_up([socket for socket in TableConsumer.periodic_check.sockets if socket.player is None]))
    visitor.wait_for(lambda: "Ask for Bob's seat" in words_in(visitor.parts["offer"]))

    browser.post(reverse("table-ask", args=[table.id, 1]), follow=True)
    asker = Player.objects.latest("pk")
    page = sockets.at(table, asker, browser)
    assert "You have asked for Bob's seat" in words_in(page.parts["offer"])
    assert "Someone asks for Bob's seat" in words_in(host.catch_up().parts["offer"])
    assert words_in(other.catch_up().parts["offer"]) == ""
    assert not cards_in("".join(page.received) + table_page(browser, table))

    press(client_for(ann), table, "hand-over", asker.pk)
    assert page.close_code() == RECONNECT
    assert cards_in(table_page(browser, table)) == set(table.game.hand.held[1])
    assert (latest(table).seats[1].person.name, latest(table).asks) == ("Bob", ())
    assert "Ann gave it to them" in words_in(html := table_page(client_for(bob), table))
    assert not cards_in(html)


def test_a_request_is_in_the_log_the_snapshot_and_the_push(asked):
    table, ann, *_, dan = asked
    assert table.asks == (Ask(1, Person.of(dan)),)
    assert "Dan asks for Bob's seat" in words_in(table_page(client_for(ann), table))
    assert rebuild(Table.objects.get()).asks == table.asks
    assert codec.decode(codec.encode(table) + " ") == table  # the space gets past this process's memory of it


def test_only_the_host_answers(asked):
    table, _ann, bob, cat, dan = asked
    for player in bob, cat, dan, member():
        for answer in asking.hand_over, asking.decline:
            with pytest.raises(Forbidden, match="Only the host"):
                answer(table.id, player, dan.pk)
    assert latest(table) == table


def test_for_the_hosts_own_seat_anyone_else_answers_and_the_hosting_goes_with_it():
    ann, bob, dan = guests(3)
    table = with_absent(table_of(ann, bob), 0)
    asking.ask(table.id, dan, 0)
    asking.hand_over(table.id, bob, dan.pk)
    assert (latest(table).seat_of(dan.pk), latest(table).host_id) == (0, dan.pk)


def test_a_guest_who_did_not_ask_takes_the_seat_and_the_hosting_back_for_good():
    ann, bob, dan = guests(3)
    table = with_absent(table_of(ann, bob, "easy", "easy"), 0)
    asking.ask(table.id, dan, 0)
    asking.hand_over(table.id, bob, dan.pk)
    assert "Bob gave it to them" in words_in(table_page(client_for(ann), table))
    for _ in range(2):
        press(client_for(ann), table, "reclaim")
    assert "no longer be taken back" in told(press(client_for(dan), table, "reclaim"))
    assert (latest(table).seats, latest(table).host_id) == (table.seats, ann.pk)


def test_a_seat_that_was_handed_over_a_while_ago_stays_with_its_new_holder(asked):
    table, ann, bob, _cat, dan = asked
    asking.hand_over(table.id, ann, dan.pk)
    Move.objects.update(at=timezone.now() - asking.RECLAIM_WITHIN)
    assert "no longer be taken back" in told(press(client_for(bob), table, "reclaim"))
    assert "being played from another browser" in table_page(client_for(bob), table)


def test_an_absent_host_gets_one_notice():
    ann, bob, dan = guests(3)
    table = with_absent(table_of(ann, bob), 0, 1)
    for _ in range(2):
        asking.ask(table.id, dan, 1)
    assert notices(ann) == ["Someone asks for a seat at your table."]


def test_a_request_outlasts_a_bot_stepping_in_and_a_second_press_does_nothing(asked):
    table, ann, bob, _cat, dan = asked
    leaving.leave(table.id, bob)
    asking.hand_over(table.id, ann, dan.pk)
    state = latest(table)
    assert state.seats[1] == Occupant(Person.of(dan))
    asking.hand_over(table.id, ann, dan.pk)
    assert latest(table) == state


@pytest.mark.parametrize("event", ["declined", "cancelled", "seat taken back", "link used", "over"])
def test_a_request_that_has_ended_cannot_be_granted(asked, event):
    table, ann, bob, _cat, dan = asked
    {
        "declined": lambda: press(client_for(ann), table, "decline", dan.pk),
        "cancelled": lambda: press(client_for(dan), table, "stop-asking"),
        "seat taken back": lambda: leaving.take_back(leaving.leave(table.id, bob).id, bob),
        "link used": lambda: move_seat(table.id, link_key(table, bob), guest()),
        "over": lambda: end(table),
    }[event]()
    assert "no longer asking" in told(press(client_for(ann), table, "hand-over", dan.pk))
    assert (latest(table).asks, latest(table).seat_of(dan.pk)) == ((), None)
    assert notices(dan) == ["The seat was not handed over to you."] * (event == "declined")


@pytest.mark.parametrize(
    ("event", "reason"),
    [("back", "Bob is at the table"), ("blocked", "no longer take"), ("banned", "no longer take")],
)
def test_everything_is_checked_again_when_the_host_answers(asked, event, reason):
    table, ann, bob, cat, dan = asked
    {
        "back": lambda: note_presence([(table.id, bob.pk)]),
        "blocked": lambda: block(cat, dan),
        "banned": lambda: shut_out(dan, "Rude", None),
    }[event]()
    assert reason in told(press(client_for(ann), table, "hand-over", dan.pk))
    assert (latest(table).seats, latest(table).asks) == (table.seats, ())


def test_a_guest_who_opens_the_table_again_ends_the_request(sockets, asked):
    table, _ann, bob, _cat, dan = asked
    sockets.at(table, bob)
    assert (latest(table).asks, notices(dan)) == ((), ["Bob is back, and keeps the seat."])


def test_a_request_follows_its_maker_to_an_account_and_ends_if_they_sit_down():
    ann, bob, dan = guests(3)
    table = with_absent(table_of(ann, bob), 1)
    asking.ask(table.id, dan, 1)
    claim_guest(dan, mia := member())
    assert latest(table).asks == (Ask(1, Person.of(mia)),)
    assert seating.sit(table.id, mia, 2).asks == ()


def test_each_refusal_gives_its_reason():
    ann, bob, cat, dan, eli, fay, gus, hal = guests(8)
    table = hosting.remove(table_of(ann, bob, cat, member(), eli, players=6).id, ann, 4, eli.pk)
    with_absent(table, 1, 2, 3)
    block(ann, fay)
    asking.ask(table.id, dan, 1)
    before = latest(table)
    for player, seat, reason in [
        (gus, 0, "Ann is at the table"),
        (gus, 3, "Only a guest's seat"),
        (gus, 5, "Only a guest's seat"),
        (gus, 6, "no such seat"),
        (hal, 1, "Someone else has asked"),
        (dan, 2, "another seat already"),
        (ann, 2, "already have a seat"),
        (eli, 2, "removed you"),
        (fay, 2, "was not handed over"),
    ]:
        assert reason in told(press(client_for(player), table, "ask", seat))
    assert "member" in told(press(Client(), table, "ask", 2, name="mia"))
    assert "is at the table" in told(press(Client(), table, "ask", 0))
    assert (latest(table), Player.objects.count()) == (before, 9)


def test_a_guest_who_has_just_sat_down_is_not_absent():
    ann, bob, dan = guests(3)
    with pytest.raises(Refused, match="Bob is at the table"):
        asking.ask(table_of(ann, bob).id, dan, 1)


def test_someone_alone_with_bots_has_nobody_to_answer_for_them():
    ann, dan = guests(2)
    with pytest.raises(Refused, match="nobody else"):
        asking.ask(with_absent(table_of(ann, "easy", "easy", "easy"), 0).id, dan, 0)


def test_no_seat_is_handed_over_at_a_rated_league_or_practice_table():
    ann, bob, dan = guests(3)
    for terms in RANKED, OPEN_PLAY, FIXTURE, DUPLICATE, PRACTICE:
        table = with_absent(table_of(ann, bob, "easy", "easy", terms=terms), 1)
        assert asking.seats_to_ask_for(terms, table.seats, frozenset({1})) == []
        with pytest.raises(Refused, match="this kind of table"):
            asking.ask(table.id, dan, 1)


def test_a_host_cannot_be_pestered_for_ever(asked):
    table, ann, *_, dan = asked
    for _ in range(asking.MOST_ASKS - 1):
        asking.decline(table.id, ann, dan.pk)
        asking.ask(table.id, dan, 1)
    asking.decline(table.id, ann, dan.pk)
    with pytest.raises(Refused, match="too often"):
        asking.ask(table.id, dan, 1)


def test_at_a_table_without_spectators_the_asker_waits_outside():
    ann, bob, dan = guests(3)
    table = with_absent(table_of(ann, bob, "easy", "easy", blind_nil=0, columns={"spectators": False}), 1)
    browser, door, poll = client_for(dan), reverse("table", args=[table.id]), reverse("table-asking", args=[table.id])
    assert "Ask for Bob's seat" in words_in(browser.get(door).text)
    assert "Ann" not in words_in(browser.get(door).text)

    press(browser, table, "ask", 1)
    waiting = browser.get(door)
    assert (waiting.status_code, cards_in(waiting.text), poll in waiting.text) == (403, set(), True)
    assert "HX-Refresh" not in browser.get(poll)
    asking.hand_over(table.id, ann, dan.pk)
    assert browser.get(poll)["HX-Refresh"] == "true"
    assert cards_in(table_page(browser, table)) == set(table.game.hand.held[1])


def test_a_handed_over_game_rebuilds(asked):
    table, ann, *_, dan = asked
    asking.hand_over(table.id, ann, dan.pk)
    assert replace(rebuild(Table.objects.get()), started_at=None) == replace(
        latest(table), started_at=None, due_at=None
    )


@on_postgresql
def test_the_guests_own_link_beats_a_host_who_answers_at_the_same_moment(transactional_db, asked):
    table, ann, bob, _cat, dan = asked
    key, other = link_key(table, bob), guest()
    won, lost = race(lambda: move_seat(table.id, key, other), lambda: asking.hand_over(table.id, ann, dan.pk))
    assert "no longer asking" in str(lost.exception())
    assert (latest(table), won.seat_of(other.pk)) == (won, 1)
