from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine.presets import parse_rules
from leagues.ranked import queueing
from leagues.ranked.models import RuleSet, Ticket
from leagues.ranked.web.consumers import QueueConsumer, refresh
from leagues.ranked.web.fragments import pages
from tests.games.tables.builders import client_for, guest, member
from tests.games.tables.pages import words_in
from tests.leagues.ranked.queues import ago, all_accept, ids, matched, members, page_of, pair_up

HTMX = {"HX-Request": "true"}


def press(client, name, /, **data):
    return words_in(client.post(reverse(name), data, follow=True).text)


def test_visitors_and_guests_are_invited_to_register(short):
    for client in client_for(), client_for(guest()):
        assert "Register to play rated" in press(client, "ranked-join", rule_set=short.pk)
    assert not Ticket.objects.exists()


def test_a_pair_is_arranged_and_queued_through_the_page(short):
    ann, bob = members(2)
    anns, bobs = client_for(ann), client_for(bob)
    assert "Waiting for Player1 to accept" in press(anns, "ranked-invite", username=bob.username)
    assert "Player0 is your partner" in press(bobs, "ranked-accept-invitation", inviter=ann.pk)
    assert "Finding a game of Short" in press(anns, "ranked-join", rule_set=short.pk)
    assert "Finding a game" not in press(bobs, "ranked-split")
    assert "Your partner left" in page_of(ann)


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("ranked-join", {}, "Game: This field is required"),
        ("ranked-join", {"rule_set": "9" * 40}, "no longer on offer"),
        ("ranked-bots", {"rule_set": 1, "level": "grandmaster"}, "There is no such bot"),
        ("ranked-invite", {"username": "a\0b"}, "Null characters"),
        ("ranked-invite", {"username": "Nobody"}, "No member is called Nobody"),
        ("ranked-invite", {"username": "Mia"}, "your own partner"),
        ("ranked-accept-invitation", {"inviter": "9" * 40}, "Invitation: Ensure"),
        ("ranked-accept", {}, "ready check is over"),
    ],
)
def test_bad_input_is_told_why(short, name, data, told):
    assert told in press(client_for(member()), name, **data)


def test_the_first_rule_sets_have_a_floor(db):
    RuleSet.objects.all().delete()
    import_module("leagues.ranked.migrations.0002_first_rule_sets").add_rule_sets(apps, None)
    wanted = [parse_rules({"preset": preset, "floor": -200}) for preset in ("classic", "deuces-high")]
    assert [parse_rules(rule_set.rules) for rule_set in RuleSet.objects.all()] == wanted


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ('{"flor": 1}', "There is no option"),
        ('{"floor": 200}', "must be 0 or less"),
        ('{"team_size": 1}', "four players in pairs"),
        ('"quick"', "was added"),
    ],
)
def test_staff_can_add_only_sound_rules_for_four_in_pairs(db, rules, told):
    staff = client_for(member(is_staff=True, is_superuser=True))
    assert told in press(staff, "admin:ranked_ruleset_add", name="New", rules=rules, position=0)


def test_many_pages_take_no_more_queries_than_a_few(short):
    def queries(players):
        pair_up(*players[:2])
        queueing.play_bots(players[2], short.pk, "easy")
        matched(players[3:], short)
        with CaptureQueriesContext(connection) as made:
            "".join(str(part) for page in pages(ids(players)).values() for part in page.values())
        return len(made)

    players = members(32)
    assert queries(players[:8]) == queries(players[8:])


def test_an_open_page_keeps_its_ticket_and_follows_it_to_the_table(sockets, short, monkeypatch):
    monkeypatch.setattr(QueueConsumer.periodic_check, "seconds", 3600)
    players = members(4)
    assert sockets.open("/ws/ranked", client_for(guest())) is None
    socket = sockets.open("/ws/ranked", client_for(players[0]))

    def refreshed():
        socket.run(refresh(list(QueueConsumer.periodic_check.sockets)))
        return socket.receive()

    queueing.join(players[0], short.pk)
    Ticket.objects.update(seen_at=ago(60))
    assert "1 queueing" in refreshed()
    matched(players[1:], short)
    assert "Game found!" in refreshed()
    state = all_accept(players)
    assert f'data-go="/tables/{state.id}/"' in refreshed()


def test_a_button_pressed_in_place_is_answered_on_the_socket_at_once(short, sockets, monkeypatch):
    monkeypatch.setattr(QueueConsumer.periodic_check, "add", lambda socket: None)
    client = client_for(member())
    page = sockets.open("/ws/ranked", client)

    assert client.post(reverse("ranked-join"), {"rule_set": short.pk}, headers=HTMX).status_code == 204

    page.wait_for(lambda: "Finding a game of Short" in page.html)


def test_a_button_pressed_in_place_loads_a_page_for_a_refusal_a_stranger_or_a_game(short):
    client = client_for(member())
    for presser in client_for(), client:
        assert presser.post(reverse("ranked-accept"), headers=HTMX)["HX-Refresh"] == "true"
    assert "ready check is over" in client.get(reverse("ranked")).text
    started = client.post(reverse("ranked-bots"), {"rule_set": short.pk, "level": "easy"}, headers=HTMX)
    assert started["HX-Redirect"].startswith("/tables/")


def test_every_button_of_the_queues_form_says_that_it_submits_or_htmx_would_ignore_its_address():
    templates = "".join(path.read_text() for path in (Path(__file__).parents[4] / "templates/ranked").rglob("*.html"))
    assert templates.count('form="queue-form"') == templates.count('type="submit" form="queue-form"') > 0
