from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.live.consumer import RECONNECT
from games.players.accounts.identity import GUEST_KEY, _players_of_sessions, current_player
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from tests.games.tables.builders import act, client_for, guest, member, table_of


def test_the_roll_ends_the_sockets_that_a_lost_push_left_open_and_notes_who_is_online(sockets, monkeypatch):
    monkeypatch.setattr(PlayerConsumer.session_check, "seconds", 0.01)
    ann, bob, cat = member("Ann"), member("Bob"), member("Cat")
    table = table_of(ann, bob, cat, "easy")
    logged_out, expired = client_for(bob), client_for(cat)
    ended = [sockets.at(table, ann), sockets.at(table, bob, logged_out), sockets.at(table, cat, expired)]
    other_device = sockets.at(table, bob)

    now = timezone.now()
    Player.objects.update(last_seen=now - timedelta(hours=1))
    Player.objects.filter(pk=ann.pk).update(is_active=False)
    Session.objects.filter(pk=logged_out.session.session_key).delete()
    Session.objects.filter(pk=expired.session.session_key).update(expire_date=now)

    assert [page.close_code() for page in ended] == [RECONNECT] * 3
    assert Player.objects.get(pk=bob.pk).last_seen >= now
    act(table, "look, bid 3")
    other_device.catch_up()


@pytest.mark.django_db
def test_sockets_that_open_together_find_whom_their_pages_did_in_two_queries(django_assert_num_queries):
    ann, gil, changed, gone = member("Ann"), guest("Gil"), member("Cy"), member("Dee")
    clients = [client_for(player) for player in (ann, gil, changed, gone, gone)]
    changed.set_password("another one")
    changed.save()
    Player.objects.filter(pk=gone.pk).update(is_active=False)
    went_on_as_a_guest = clients[-1].session
    went_on_as_a_guest[GUEST_KEY] = gil.pk
    went_on_as_a_guest.save()
    keys = [client.session.session_key for client in clients]

    with django_assert_num_queries(2):
        found = _players_of_sessions({*keys, "unknown"})

    on_pages = [current_player(client.get("/about/").wsgi_request) for client in clients]
    assert [found.get(key) for key in keys] == on_pages == [ann, gil, None, None, gil]


def test_a_cookie_that_the_database_would_refuse_is_nobodys(sockets):
    client = client_for()
    client.cookies["sessionid"] = "a" * 31 + "\0"
    assert sockets.open("/ws/notices", client)
