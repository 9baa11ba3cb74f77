import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.friends.circle import circle_of
from games.live.consumer import RECONNECT
from games.players.notices import mark_read, notify
from games.players.web.bell import BellConsumer, _unread_counts, recount
from games.players.web.consumer import check_sessions
from leagues.ratings import ledger
from tests.games.friends.circles import befriend, notices, seen
from tests.games.tables.builders import client_for, guest, member
from tests.leagues.ratings.builders import entries, members, rated_game

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _stop_the_pulse(monkeypatch):
    monkeypatch.setattr(BellConsumer.periodic_check, "seconds", 3600)


def test_only_a_known_player_has_the_socket_on_their_pages():
    assert ["/ws/notices" in client_for(who).get("/").text for who in (member(), guest(), None)] == [True, True, False]


@pytest.mark.parametrize("who", [member, guest])
def test_a_notice_brings_a_toast_and_rings_the_bell_until_it_is_read(sockets, who):
    player = who()
    socket = sockets.open("/ws/notices", client_for(player))
    assert (" hidden" in socket.parts["bell"]) == player.is_guest
    notify(member("Bob"), "Not hers")
    notify(player, "<b>Hello</b>", "/friends/")
    socket.wait_for(lambda: "1 unread" in socket.parts["bell"])
    assert "&lt;b&gt;Hello" in socket.parts["alert"]
    assert " hidden" not in socket.parts["bell"]
    assert "Not hers" not in "".join(socket.received)

    mark_read(player.notices.all())
    socket.run(recount(list(BellConsumer.periodic_check.sockets)))
    socket.wait_for(lambda: "unread" not in socket.parts["bell"])


def test_one_query_counts_for_every_bell():
    ann, bob, cat = members("Ann Bob Cat")
    for player in (ann, ann, bob):
        notify(player, "Hello")
    with CaptureQueriesContext(connection) as queries:
        assert _unread_counts({ann.pk, bob.pk, cat.pk}) == {ann.pk: 2, bob.pk: 1}
    assert len(queries) == 1


def test_an_open_page_keeps_a_friend_online(sockets):
    ann, bob = members("Ann Bob")
    befriend(ann, bob)
    socket = sockets.open("/ws/notices", client_for(bob))
    seen(bob, 100)
    assert circle_of(ann).friends == [(bob, False)]
    socket.run(check_sessions(list(BellConsumer.session_check.sockets)))
    assert circle_of(ann).friends == [(bob, True)]


def test_after_a_logout_the_socket_comes_back_with_no_bell(sockets):
    browser = client_for(member())
    socket = sockets.open("/ws/notices", browser)
    browser.post("/accounts/logout/")
    assert socket.close_code() == RECONNECT
    assert " hidden" in sockets.open("/ws/notices", browser).parts["bell"]


def test_each_player_is_told_a_rated_result_once():
    ann, bob, *_others = players = members()
    table = rated_game(players, winner=0)
    ledger.rate_game(table.id)
    won, lost = entries(table)[:2]
    assert notices(ann) == [f"You won a rated game. Your rating is {won.new} (+{won.change})."]
    assert notices(bob) == [f"You lost a rated game. Your rating is {lost.new} ({lost.change})."]
    assert client_for(ann).get(ann.notices.get().url).status_code == 200
