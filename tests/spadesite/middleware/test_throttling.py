"""Each stated limit, as the person who meets it sees it."""

from http.cookies import SimpleCookie

import pytest
from django.conf import settings as configured
from django.core import mail
from django.db import transaction
from django.test import Client
from django.urls import reverse

from games.live import limits
from games.live.consumer import OVER_A_LIMIT
from games.players.accounts.tokens import create_token
from games.players.models import Player
from games.tables.models import Table
from spadesite.routing import sockets as application
from tests.games.tables.builders import PASSWORD, client_for, guest, member, table_of
from tests.games.tables.pages import told
from tests.spadesite.routes import routes
from tests.spadesite.test_routes import address_of
from tests.spadesite.world import build_world

pytestmark = pytest.mark.django_db

CLUB, ELSEWHERE = "192.0.2.1", "192.0.2.2"
OPENING_A_TABLE = "play-now learn new-table table-rematch replay-play upload-play friend-play ranked-bots open-table"
# The routes that count against each limit, with or without its -address.
COUNTED = {
    "logins": "account_login admin:login delete-account account_confirm_login_code",
    "login-codes": "account_request_login_code",
    "sign-ups": "account_signup",
    "guests": "play-now learn new-table table-sit replay-play settings preferences block api:guests hall-table",
    "tables": f"{OPENING_A_TABLE} api:create_table league-table daily daily-day",
    "sheets": "new-sheet sheet-again api:new_sheet keep-score hall-table",
    "codes": "join",
    "reviews": "replay-review upload-review",
    "uploads": "upload season-roster hall-sign-up-sheet",
    "downloads": "download-data download-games",
    "hints": "table-hint",
    "invitations": "table-invite friend-play ranked-invite challenge",
    "friend-requests": "friends friend-ask",
    "leagues": "new-league",
    "tournaments": "",  # counted once the form is valid: see tests/leagues/tournaments/test_hosting.py
    "announcements": "announce",
    "league-invitations": "",  # counted by the people written to: see tests/leagues/seasons/club/test_running.py
}
ON_SOCKETS = {
    "chat",
    "phrases",
    "connections",
    "connections-address",
    "messages",
    "sockets",
    "sockets-address",
    "waits-address",
}


@pytest.fixture
def limit(settings):
    def set_to(name, rate):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {name: rate}

    return set_to


def test_every_limit_refuses_clearly_on_every_route_that_it_covers_and_spares_other_people(settings, monkeypatch):
    monkeypatch.setattr("games.bots.search.loading.is_ready", lambda: False)
    world, usual, client = build_world(), settings.RATE_LIMITS, Client()
    known = {route.args[0] if route.name == "league-step" else route.name: route for route in reversed(routes(world))}
    cookies = {role: client_for(getattr(world, role)).cookies for role in ("stranger", "player", "organiser")}
    bearer = {"Authorization": f"Bearer {create_token(world.player, 'test')}"}

    def ask(route, role, address):
        client.cookies = SimpleCookie(cookies[role])
        options = {"content_type": "application/json", "headers": bearer} if route.name.startswith("api:") else {}
        if "file" in (route.data or {}):
            route.data["file"].seek(0)
        send = client.get if route.name.startswith("download") else client.post
        with transaction.atomic():
            response = send(address_of(route), route.data or {}, REMOTE_ADDR=address, **options)
            transaction.set_rollback(True)  # the count is not in the database, and stays
        return response

    for name in sorted(usual.keys() - ON_SOCKETS):
        settings.RATE_LIMITS, kind = usual | {name: "1/hour"}, name.removesuffix("-address")
        for route in map(known.get, COUNTED[kind].split()):
            role = "organiser" if route.name == "season-roster" or kind == "announcements" else "player"
            role = "stranger" if kind in ("logins", "sign-ups", "guests") else role
            case = f"{name} on {address_of(route)}"
            limits.forget_all()
            if name == kind:
                limits.spend(name, world.guest.pk)  # somebody else's use
            else:
                limits.spend(name, ELSEWHERE)
            assert ask(route, role, CLUB).status_code in (200, 302), case

            refused = ask(route, role, ELSEWHERE if name == kind else CLUB)
            assert refused.status_code == 429, case
            assert 3500 < int(refused["Retry-After"]) <= 3600, case
            words = refused.json()["detail"] if route.name.startswith("api:") else refused.text
            assert "Try again in" in words, case


def test_a_refusal_reaches_someone_whose_button_is_worked_by_htmx(limit):
    limit("hints", "1/hour")
    table = table_of(host := guest(), "easy", "easy", "easy")
    limits.spend("hints", host.pk)
    response = client_for(host).post(reverse("table-hint", args=[table.id]), headers={"HX-Request": "true"})
    assert (response.status_code, response["HX-Refresh"]) == (429, "true")
    assert "Too many hints" in told(response)


def test_a_club_of_forty_behind_one_address_can_sign_up_log_in_and_play(queue):
    client = Client(REMOTE_ADDR=CLUB)
    for number in range(40):
        name = f"Member{number}"
        form = {"username": name, "email": f"{name}@example.org", "password1": PASSWORD, "password2": PASSWORD}
        for url, data in [("account_signup", form), ("account_login", {"login": name, "password": PASSWORD})]:
            client.cookies.clear()
            assert client.post(reverse(url), data).status_code == 302
        assert client.post(reverse("play-now")).status_code == 302
    assert Table.objects.filter(host__is_guest=False).values("host").distinct().count() == 40
    assert int(configured.RATE_LIMITS["sockets-address"]) >= 40 * 6  # three tabs each, of two sockets


def log_in(client, login, password, page="account_login", **options):
    return client.post(reverse(page), {"login": login, "username": login, "password": password}, **options)


@pytest.mark.parametrize(
    ("page", "logins"),
    [
        ("account_login", ["Sam", "sam", "SAM", "Ｓam"]),
        ("account_login", ["sam@example.com", "SAM@example.com"]),
        ("admin:login", ["Sam", "sam"]),
    ],
)
def test_ten_wrong_passwords_lock_an_account_wherever_they_come_from(client, timeline, page, logins):
    member("Sam", is_staff=True), member("Sue", is_staff=True)
    for guess in range(10):
        source = {"REMOTE_ADDR": f"192.0.2.{guess}", "HTTP_HOST": f"localhost:{8000 + guess}"}
        assert "Too many" not in log_in(client, logins[guess % len(logins)], f"guess {guess}", page, **source).text
    for door in ("account_login", "admin:login"):
        assert "Too many failed login attempts" in log_in(client, logins[0], PASSWORD, door).text
    assert log_in(Client(), "Sue", PASSWORD, page).status_code == 302

    timeline.traveller.shift(301)
    assert log_in(client, logins[0], PASSWORD, page).status_code == 302


def test_a_browser_left_logged_in_cannot_be_used_to_guess_the_password():
    client = client_for(mia := member())
    for password in [*"0123456789", PASSWORD]:
        response = client.post(reverse("delete-account"), {"sure": "on", "password": password})
    assert "Too many failed" in response.text
    assert Player.objects.get(pk=mia.pk).deleted_at is None


def test_allauths_own_refusal_says_when_to_try_again(client):
    member()
    answers = [client.post(reverse("account_reset_password"), {"email": "mia@example.com"}) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [429]
    assert (answers[-1]["Retry-After"], len(mail.outbox)) == ("60", 5)


def is_turned_away(socket, words):
    return words in socket.html and socket.close_code() == OVER_A_LIMIT


def test_a_players_sockets_are_limited_and_closing_one_makes_room(sockets, limit):
    limit("sockets", "2")
    client = client_for(mia := member())
    paths = ["/ws/lobby", "/ws/notices", "/ws/ranked", f"/ws/tables/{table_of(mia).id}"]
    first, _ = sockets.open(paths[0], client), sockets.open(paths[1], client)
    for path in paths:
        assert is_turned_away(sockets.open(path, client), "Too many pages")
    assert "Too many" not in sockets.open(paths[1], client_for(guest())).html
    first.close()
    assert "Too many" not in sockets.open(paths[3], client).html


def test_the_sockets_of_an_address_are_limited_and_other_addresses_are_spared(sockets, limit, monkeypatch):
    limit("sockets-address", "1")

    def open_from(address):
        async def at_address(scope, receive, send):
            return await application(scope | {"client": (address, 1234)}, receive, send)

        monkeypatch.setattr("tests.games.tables.sockets.application", at_address)
        return sockets.open("/ws/lobby")

    open_from("2001:db8::1")
    assert is_turned_away(open_from("2001:db8::2"), "Too many pages")
    assert "Too many" not in open_from("2001:db8:0:1::1").html


def test_a_socket_that_floods_is_closed_and_one_that_chats_too_fast_is_only_told(sockets, limit):
    limit("messages", "3/hour"), limit("chat", "1/hour")
    table = table_of(ann := guest("Ann"), bob := guest("Bob"))
    flooder, neighbour = sockets.at(table, ann), sockets.at(table, bob)
    flooder.send({"say": "One"})
    for _ in range(2):
        flooder.send({"say": "More"})
        assert "chatting too fast" in flooder.notice()
    flooder.send({"say": "More"})
    assert "too many messages" in flooder.notice()
    assert flooder.close_code() == OVER_A_LIMIT
    neighbour.send({"say": "Still here"})
    neighbour.wait_for(lambda: "Still here" in neighbour.html)


def test_connecting_again_does_not_renew_the_allowance_of_messages(sockets, limit):
    limit("messages", "1/hour")
    table = table_of(ann := guest("Ann"))
    first = sockets.at(table, ann)
    first.send({"say": "One"})
    first.wait_for(lambda: "One" in first.html)
    first.close()
    second = sockets.at(table, ann)
    second.send({"say": "Two"})
    assert "too many messages" in second.notice()


@pytest.mark.parametrize("name", ["connections", "connections-address"])
def test_sockets_may_be_opened_only_so_often_though_each_is_closed_again(sockets, limit, name):
    limit(name, "2/hour")
    client = client_for(member())
    for _ in range(2):
        socket = sockets.open("/ws/lobby", client)
        assert "too often" not in socket.html
        socket.close()
    assert is_turned_away(sockets.open("/ws/notices", client), "connecting too often")
    assert ("too often" in sockets.open("/ws/lobby", client_for(guest())).html) == name.endswith("-address")
