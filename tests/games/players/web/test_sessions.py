from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.live.consumer import RECONNECT
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from tests.games.tables.builders import act, client_for, member, table_of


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
