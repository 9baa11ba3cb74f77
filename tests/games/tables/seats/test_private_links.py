from dataclasses import replace

import pytest
from django.test import Client

from games.live.consumer import RECONNECT
from games.live.refusals import Forbidden, NotFound
from games.players.accounts.bans import shut_out
from games.players.accounts.blocks import block, blocked_pairs
from games.players.accounts.guests import claim_guest
from games.players.models import Player
from games.tables.models import Table
from games.tables.play.dealing import deal
from games.tables.seats import chat, hosting, leaving, seating
from games.tables.seats.private_links import link_key, move_seat
from games.tables.state import Occupant, Person
from games.tables.storage.log import rebuild
from games.tables.storage.store import change
from games.tables.terms import DUPLICATE, FIXTURE, OPEN_PLAY, RANKED
from tests.games.replays.games import end
from tests.games.tables.builders import act, client_for, guest, guests, latest, member, play_out_the_hand, table_of
from tests.games.tables.pages import cards_in, press, table_page, told, words_in
from tests.games.tables.races import on_postgresql, race

pytestmark = pytest.mark.django_db


def link_of(player, table):
    return press(client_for(player), table, "continue").url


def move(table, player, other):
    return move_seat(table.id, link_key(latest(table), player), other)


def test_the_seat_its_cards_and_the_hosting_move_and_the_old_browser_only_watches(sockets):
    ann, bob = guests(2)
    table = table_of(ann, bob, "easy", "easy", blind_nil=0)
    old, new = client_for(ann), Client()
    old_page, link = sockets.at(table, ann, old), link_of(ann, table)
    assert f'value="http://testserver{link}"' in old.get(link).text

    assert cards_in(new.post(link, follow=True).text) == set(table.game.hand.held[0])
    state = latest(table)
    person = state.seats[0].person
    assert (person.name, state.host_id) == ("Ann", person.id)
    assert person.id != ann.pk
    assert rebuild(Table.objects.get()) == replace(state, due_at=None)

    assert old_page.close_code() == RECONNECT
    assert "being played from another browser" in (html := table_page(old, table))
    assert not cards_in(html)
    assert "no seat" in told(press(old, table, "move", turn=state.turn, action="bid 3"))
    press(new, table, "move", turn=state.turn, action="bid 3")
    assert latest(table).turn == state.turn + 1


def test_a_link_preview_changes_nothing_and_sees_no_card(client):
    table = table_of(ann := guest("Ann"), "easy", "easy", "easy", blind_nil=0)
    link = link_of(ann, table)
    assert client.head(link).status_code == 200
    preview = client.get(link)
    assert "Are you Ann?" in preview.text
    assert not cards_in(preview.text)
    assert "no-store" in preview["Cache-Control"]
    assert preview["Referrer-Policy"] == "same-origin"
    assert Client(enforce_csrf_checks=True).post(link).status_code == 403
    assert (latest(table), Player.objects.count()) == (table, 1)


def test_a_lost_answer_leaves_the_link_working_and_a_second_press_leads_to_the_table():
    table = table_of(ann := guest(), "easy", "easy", "easy")
    link, browser = link_of(ann, table), Client()
    assert Client().post(link).status_code == 307  # its cookie never arrived
    assert latest(table) == table

    browser.post(link, follow=True)
    moved = latest(table)
    assert moved.seat_of(ann.pk) is None
    assert browser.post(link).url == browser.get(link).url == f"/tables/{table.id}/"
    assert latest(table) == moved


def test_a_member_who_opens_it_plays_on_as_themselves():
    ann, bob = guests(2)
    block(bob, ann)
    table, browser = table_of(ann, "easy", "easy", "easy"), client_for(mia := member())
    link = link_of(ann, table)
    assert "you will play on as Mia" in browser.get(link).text
    browser.post(link)
    assert latest(table).seats[0] == Occupant(Person.of(mia))
    assert not blocked_pairs([bob.pk, mia.pk])


def test_a_guest_takes_their_preferences_along_and_shakes_off_no_block_or_mute():
    ann, bob, other = guests(3)
    Player.objects.filter(pk=ann.pk).update(always_look=True)
    table = table_of(ann, bob, "easy", "easy")
    block(bob, ann)
    chat.set_muted(table.id, ann, bob.pk, True)
    move(table, ann, other)
    assert Player.objects.get(pk=other.pk).always_look
    assert (chat.silenced_by(bob), chat.silenced_by(other)) == ({ann.pk, other.pk}, {bob.pk})


def test_a_bot_that_holds_the_seat_steps_aside():
    ann, bob, other = guests(3)
    table = table_of(ann, bob, "easy", "easy")
    link = link_of(bob, table)
    leaving.leave(table.id, bob)
    client_for(other).post(link)
    assert latest(table).seats[1] == Occupant(Person(other.pk, "Bob", True))


def test_an_offer_to_resign_does_not_go_with_the_seat():
    ann, bob, other = guests(3)
    table = leaving.resign(table_of(ann, "easy", bob, "easy").id, ann)
    assert move(table, ann, other).resigning == ()


def test_it_is_refused_to_someone_seated_removed_or_banned_and_is_not_used_up():
    ann, bob, cat, dan, eli = guests(5)
    table = hosting.remove(table_of(ann, bob, cat).id, ann, 2, cat.pk)
    link, banned = link_of(bob, table), client_for(dan)
    shut_out(dan, "Rude", None)
    for browser, reason in (client_for(ann), "already have a seat"), (client_for(cat), "removed you"):
        assert reason in browser.get(link).text
        assert reason in browser.post(link).text
    assert banned.post(link).status_code == 403
    assert latest(table) == table
    assert Player.objects.get(pk=ann.pk).name == "Ann"

    client_for(eli).post(link)
    assert latest(table).seat_of(eli.pk) == 1


@pytest.mark.parametrize("event", ["used", "there and back", "replaced", "sat again", "registered", "banned", "over"])
def test_a_link_ends_for_good(client, event):
    ann, bob, other = guests(3)
    table = table_of(ann, bob, "easy", "easy" if event == "over" else None)
    link = link_of(bob, table)
    {
        "used": lambda: move(table, bob, other),
        "there and back": lambda: move(move(table, bob, other), other, bob),
        "replaced": lambda: client_for(bob).post(link),
        "sat again": lambda: seating.sit(leaving.leave(table.id, bob).id, bob, 1),
        "registered": lambda: claim_guest(bob, member()),
        "banned": lambda: shut_out(bob, "Rude", None),
        "over": lambda: end(table),
    }[event]()
    before = latest(table)
    for answer in client.get(link), client.post(link):
        assert (answer.status_code, "no longer works" in answer.text) == (404, True)
    assert latest(table) == before


def test_a_link_ends_when_its_guest_logs_in_as_someone_else_at_the_table(client):
    table = table_of(mia := member(), bob := guest(), "easy", "easy")
    link = link_of(bob, table)
    claim_guest(bob, mia)
    assert client.get(link).status_code == 404


def test_the_link_that_replaces_another_works():
    ann, other = guests(2)
    table = table_of(ann, "easy", "easy", "easy")
    client_for(other).post(client_for(ann).post(link_of(ann, table)).url)
    assert latest(table).seat_of(other.pk) == 0


def test_a_link_is_for_one_table_and_is_shown_to_nobody_else(client):
    ann, bob = guests(2)
    table, another = (table_of(ann, bob, "easy", "easy") for _ in range(2))
    assert client.get(link_of(bob, table).replace(table.id, another.id)).status_code == 404
    assert all(link_key(table, bob) not in table_page(client_for(who), table) for who in (ann, bob, None))
    assert "no seat" in told(press(client_for(guest()), table, "continue"))


def test_only_a_guest_at_a_casual_table_has_one():
    ann, mia = guest(), member()
    strict = [
        (ann, table_of(ann, mia, "easy", "easy", terms=terms)) for terms in (RANKED, OPEN_PLAY, FIXTURE, DUPLICATE)
    ]
    for player, table in (mia, table_of(ann, mia, "easy", "easy")), *strict:
        assert "Continue on another device" not in words_in(table_page(client_for(player), table))
        assert "log in there" in told(press(client_for(player), table, "continue"))


def test_nobody_is_shown_two_seats_cards_in_one_hand():
    ann, bob, other = guests(3)
    table = move(act(table_of(ann, bob, "easy", "easy"), "look"), ann, other)
    claim_guest(ann, mia := member())
    for player in ann, mia:
        with pytest.raises(Forbidden, match="another seat's cards"):
            move(table, bob, player)
    change(play_out_the_hand(table).id, deal)
    assert move(table, bob, mia).seat_of(mia.pk) == 1


def test_the_old_browser_cannot_take_a_second_seat_by_pressing_rematch_again():
    ann, other = guests(2)
    over = end(table_of(ann, "easy", "easy", "easy"))
    move(seating.rematch(over.id, ann), ann, other)
    with pytest.raises(Forbidden, match="another seat's cards"):
        seating.rematch(over.id, ann)


@pytest.mark.parametrize("spectators", [True, False])
def test_a_page_that_slept_while_its_seat_came_or_went_is_reloaded(sockets, spectators):
    ann, other = guests(2)
    table = move(table_of(ann, "easy", "easy", "easy", columns={"spectators": spectators}), ann, other)
    assert f"/ws/tables/{table.id}?seated=yes" in table_page(client_for(other), table)
    for player, seated in (ann, "yes"), (other, "no"):
        page = sockets.connect(f"/ws/tables/{table.id}?seated={seated}", client_for(player))
        assert page.close_code() == RECONNECT


@on_postgresql
def test_of_two_browsers_that_open_it_at_once_one_gets_the_seat(transactional_db):
    ann, first, second = guests(3)
    key = link_key(table := table_of(ann, "easy", "easy", "easy"), ann)
    won, lost = race(lambda: move_seat(table.id, key, first), lambda: move_seat(table.id, key, second))
    assert isinstance(lost.exception(), NotFound)
    assert (latest(table), won.seat_of(first.pk)) == (won, 0)
