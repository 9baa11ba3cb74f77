"""Queueing from a table, or any other page."""

from django.urls import reverse

from games.engine import Rules
from games.tables.choosing import usual
from games.tables.models import Status, Table
from games.tables.seats.absences import mind_absences
from games.tables.storage.store import load
from leagues.ranked import challenges, queueing
from leagues.ranked.matchmaker import run_queue
from leagues.ranked.models import Challenge, Ticket
from leagues.ranked.web.consumers import QueueConsumer, refresh
from tests.games.friends.circles import befriend
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.games.tables.pages import words_in
from tests.leagues.ranked.queues import ago, all_accept, matched, members, pair_up, site_up


def test_one_press_deals_the_usual_game_which_waits_out_a_rated_one_and_is_taken_up_again(short, timeline):
    ann, *others = members(4)
    usual.remember(ann, usual.Usual(Rules(target=300), bot="easy"))
    queueing.join(ann, short.pk)
    client = client_for(ann)
    landed = {client.post(reverse("ranked-meanwhile")).url for _ in range(2)}
    state = load(Table.objects.get().pk)
    assert landed == {f"/tables/{state.id}/"}
    assert (state.rules.target, state.seats[1].bot, state.terms.rated) == (300, "easy", False)
    assert Ticket.objects.filter(player=ann).exists()

    assert all_accept(matched([ann, *others], short)).terms.rated
    timeline.traveller.shift(3600)
    site_up(since=7200)
    mind_absences()
    resumed = queueing.pass_the_time(ann)
    assert (resumed.id, resumed.status, resumed.seats[0].is_present) == (state.id, Status.PLAYING, True)


def test_a_game_with_another_person_is_not_taken_for_the_one_with_bots(db):
    table = table_of(mia := member(), guest(), "easy", "easy")
    assert queueing.pass_the_time(mia).id != table.id


def test_another_page_keeps_the_ticket_and_gets_the_ready_check_and_then_the_table(sockets, short, monkeypatch):
    monkeypatch.setattr(QueueConsumer.periodic_check, "seconds", 3600)
    players = members(4)
    queueing.join(players[0], short.pk)
    Ticket.objects.update(seen_at=ago(20))
    socket = sockets.open("/ws/ranked?elsewhere", client_for(players[0]))

    def refreshed():
        socket.run(refresh(list(QueueConsumer.periodic_check.sockets)))
        return socket.receive()

    assert set(socket.parts) == {"queue-strip", "status"}
    assert "In the rated queue: Short" in socket.html
    matched(players[1:], short)
    assert 'id="accept"' in refreshed()
    state = all_accept(players)
    assert f'data-go="/tables/{state.id}/"' in refreshed()


def test_the_part_for_other_pages_says_how_to_leave_or_why_the_place_was_lost(short):
    assert client_for(guest()).get(reverse("ranked-call")).status_code == 204
    client = client_for(mia := member())
    queueing.join(mia, short.pk)
    assert "Leave the queue" in words_in(client.get(reverse("ranked-call")).text)
    Ticket.objects.update(seen_at=ago(60))
    site_up()
    run_queue()
    lost = client.get(reverse("ranked-call")).text
    assert "no page of the site open" in lost
    assert "data-queueing" not in lost


def test_a_page_opened_after_a_challenge_was_accepted_is_still_called_to_its_ready_check(sockets, short):
    ann, bob, cat, dan = members(4)
    pair_up(ann, cat)
    pair_up(bob, dan)
    befriend(ann, bob)
    challenges.challenge(ann, bob, short.pk)
    challenges.accept(bob, Challenge.objects.get().pk)
    socket = sockets.open("/ws/notices", client_for(dan))
    socket.wait_for(lambda: 'id="alert-0"' in socket.html)  # the socket's own finding, and not a late push
    assert 'href="/ranked/" data-summons' in socket.parts["alert"]
