"""Every route and socket, as every kind of visitor. `routes.py` says who may use each."""

import re
from contextlib import suppress
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

import pytest
from django.contrib.messages import ERROR
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import NoReverseMatch, URLResolver, get_resolver, reverse

from games.live.consumer import RECONNECT
from games.players.accounts.bans import shut_out
from games.players.accounts.tokens import create_token
from games.players.models import Player
from games.players.web.consumer import PlayerConsumer
from leagues.seasons.pages.steps import STEPS
from spadesite import routing
from spadesite.ops import monitoring
from tests.games.sheets.sheets import sheet_of
from tests.games.tables.builders import PASSWORD, client_for, guest, member, table_of
from tests.leagues.tournaments.builders import hosted
from tests.spadesite.routes import ALL, MEMBERS, PLAYER, routes
from tests.spadesite.world import build_world, visitors

pytestmark = pytest.mark.xdist_group("routes")  # groups go first. Left until last, the walk would keep a core idle

_WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "?(\w+)')
_NOT_A_CHANGE = {"django_session"}
_CHANGED_BY_LOOKING = {"players_notice", "tables_seat", "account_emailaddress"}  # read; present; allauth's copy


def patterns(resolver=None, prefix="", namespace=""):
    """(name, address, view) for every route. One without a name goes by its address."""
    for entry in (resolver or get_resolver()).url_patterns:
        address = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from patterns(entry, address, f"{entry.namespace}:" if entry.namespace else namespace)
        else:
            yield namespace + (entry.name or address), address, entry.callback


def address_of(route):
    return f"/{route.name}" if "." in route.name else reverse(route.name, args=route.args)


class Walker:
    """Makes each request of the same site: whatever one does is rolled back."""

    def __init__(self, world):
        self.client = Client(raise_request_exception=False)  # one for all, as each loads the middleware afresh
        self.cookies = {role: client_for(getattr(world, role)).cookies for role in ALL}
        Player.objects.update(last_login=None)  # so that logging in shows as a change
        self.tokens = {role: create_token(getattr(world, role), "walk") for role in ALL - {"stranger"}}
        self.before = {table: self._rows(table) for table in connection.introspection.table_names()}

    def ask(self, role, method, url, data=None):
        """The response, with `changed`: the tables whose rows it changed."""
        self.client.cookies, options, written = SimpleCookie(self.cookies[role]), {}, set()
        if url.startswith("/api/"):
            options["headers"] = {"Authorization": f"Bearer {self.tokens[role]}"} if role in self.tokens else {}
            options |= {"content_type": "application/json"} if method == "post" else {}
        if data and "file" in data and not isinstance(data["file"], str):
            data["file"].seek(0)

        def note_writes(execute, sql, *rest):
            written.update(_WRITE.findall(sql))
            return execute(sql, *rest)

        cache.clear()  # allauth's limits
        with transaction.atomic(), connection.execute_wrapper(note_writes):
            response = getattr(self.client, method)(url, data or {}, **options)
            tables = written - _NOT_A_CHANGE if response.status_code < 500 else ()
            response.changed = {table for table in tables if self._rows(table) != self.before[table]}
            transaction.set_rollback(True)
        return response

    def _rows(self, table):
        with connection.cursor() as cursor:
            cursor.execute(f'SELECT * FROM "{table}"')
            return sorted(map(repr, cursor.fetchall()))


def is_turned_away(response):
    to_log_in = urlsplit(response.get("Location", "")).path in (reverse("account_login"), reverse("admin:login"))
    told_off = any(message.level == ERROR for message in response.wsgi_request._messages._queued_messages)
    return response.status_code >= 400 or to_log_in or told_off


@pytest.fixture
def world(timeline, settings, monkeypatch):
    """Time stands still, so that being seen changes nobody's row."""
    settings.METRICS_TOKEN = "a token"
    settings.RATE_LIMITS = {name: "9999/hour" if "/" in rate else rate for name, rate in settings.RATE_LIMITS.items()}
    monkeypatch.setattr(
        monitoring, "health", lambda: {"database": True}
    )  # its threads cannot see into this transaction
    monkeypatch.setattr("games.bots.search.loading.is_ready", lambda: False)  # or a hint would compile the expert
    for module in ("games.players.web.forms", "leagues.seasons.pages.fields"):  # the whole list is slow to render
        monkeypatch.setattr(f"{module}.zone_choices", lambda: {"UTC": "UTC", "Europe/Paris": "Paris"})
    return build_world()


def test_every_route_admits_those_it_should_and_nobody_else(world):
    table, walker = routes(world), Walker(world)
    assert {name for name, _, _ in patterns() if not name.startswith("admin:")} == {
        route.name for route in table if not route.name.startswith("admin:")
    }, "Say in tests/spadesite/routes.py who may use each route"
    assert set(STEPS) == {route.args[0] for route in table if route.name == "league-step"}

    faults = []
    for route in table:
        url = address_of(route)
        query = {"timeout": 0} if route.name == "api:wait" else None
        for role in sorted(ALL):
            got, posted = walker.ask(role, "get", url, query), walker.ask(role, "post", url, route.data)
            if route.answers is None:
                may_post, did_post = role in route.post, bool(posted.changed)
            else:
                may_post, did_post = role in route.answers, bool(posted.changed) or not is_turned_away(posted)
            if got.status_code >= 500 or is_turned_away(got) == (role in route.get):
                faults.append(f"GET {url} as {role}: {got.status_code} {got.get('Location', '')}")
            if posted.status_code >= 500 or may_post != did_post:
                faults.append(f"POST {url} as {role}: {posted.status_code}, changing {posted.changed or 'nothing'}")
            if got.changed - _CHANGED_BY_LOOKING:
                faults.append(f"GET {url} as {role} changed {got.changed}")

    # The admin, as a group: every page sends an organiser to log in.
    for name, address, _ in patterns():
        if name.startswith("admin:") and name != "admin:login":
            url = "/" + re.sub(r"\(\?P<app_label>(\w+).*?\)", r"\1", address)
            url = re.sub(r"\(\?P<.*?\)|<.*?>", "1", url).replace("^", "").replace("$", "")
            response = walker.ask("organiser", "post", url, {"post": "yes"})
            if response.changed or not response.get("Location", "").startswith("/admin/"):
                faults.append(f"POST {url} as organiser: {response.status_code}")
    assert not faults, "\n".join(faults)


def test_no_route_fails_on_a_null_character_a_huge_number_or_a_long_word(world):
    walker, faults, tried = Walker(world), [], set()
    asked_for = ("page", "name", "table", "date", "round", "at", "seat", "league", "about", "before", "next", "preset")
    for route in routes(world):
        if (kind := (route.name, *(route.data or ()))) in tried:  # the organisers' steps are much alike
            continue
        tried.add(kind)
        allowed = route.post or route.answers or route.get or PLAYER
        role, url = next(role for role in ("player", "staff", "guest", "other") if role in allowed), address_of(route)
        requests = []
        for junk in ("a\0b", "9" * 300):
            requests += [("post", url, route.data | {field: junk}) for field in route.data or ()]
            for at in range(len(route.args)):
                with suppress(NoReverseMatch):
                    wrong = address_of(route._replace(args=(*route.args[:at], junk, *route.args[at + 1 :])))
                    requests.append(("post", wrong, route.data) if route.post else ("get", wrong, None))
            if route.get and route.name != "api:wait":
                requests.append(("get", url, dict.fromkeys(asked_for, junk)))
        faults += [f"{request!r:.200}" for request in requests if walker.ask(role, *request).status_code >= 500]
    assert not faults, "\n".join(faults)


def test_only_the_api_which_heeds_no_cookie_goes_without_a_csrf_check():
    exempt = {name for name, _, view in patterns() if getattr(view, "csrf_exempt", False)}
    assert {name for name in exempt if not name.startswith("api:")} == set()


def test_every_socket_admits_those_it_should_and_nobody_else(sockets):
    people = visitors()
    watched = table_of(people.player, "easy", "easy", "easy")
    closed = table_of(people.player, "easy", "easy", "easy", columns={"spectators": False})
    table = [
        ("ws/lobby", "/ws/lobby", ALL),
        ("ws/notices", "/ws/notices", ALL),
        ("ws/ranked", "/ws/ranked", MEMBERS),
        ("ws/sheets/<slug:sheet_id>", f"/ws/sheets/{sheet_of(keeper=people.player).pk}", ALL),
        ("ws/tables/<slug:table_id>", f"/ws/tables/{watched.id}", ALL),
        ("ws/tables/<slug:table_id>", f"/ws/tables/{closed.id}", PLAYER),
        ("ws/tournaments/<slug:tournament_id>", f"/ws/tournaments/{hosted().pk}", ALL),
        ("ws/tournaments/<slug:tournament_id>/wall", f"/ws/tournaments/{hosted(hall_tables=2).pk}/wall", ALL),
        ("<path:unknown>", "/ws/other", set()),
        ("", "/", set()),
    ]
    assert set(routing.consumers) == {route for route, _, _ in table}, "Say here who may open each socket"
    clients = {role: client_for(getattr(people, role)) for role in ALL}
    for _, path, allowed in table:
        opened = {role: socket for role, client in clients.items() if (socket := sockets.open(path, client))}
        assert set(opened) == allowed, path
        for role in allowed - PLAYER:
            for message in ({"action": "look"}, {"say": "Hello"}):
                opened[role].send(message)
                assert re.search("no seat|Only the people|takes no messages", opened[role].notice()), (path, role)


def change_password(player, client):
    new = {"oldpassword": PASSWORD, "password1": "ten of hearts", "password2": "ten of hearts"}
    client_for(player).post(reverse("account_change_password"), new)


@pytest.mark.parametrize(
    ("who", "end"),
    [
        (member, lambda player, client: shut_out(player, "Rude", None)),
        (guest, lambda player, client: shut_out(player, "Rude", None)),
        (member, lambda player, client: client.post(reverse("account_logout"))),
        (member, change_password),
    ],
    ids=["ban", "ban of a guest", "logout", "new password elsewhere"],
)
def test_every_socket_that_knows_its_player_ends_with_their_session(sockets, queue, who, end):
    player = who()
    client, table = client_for(player), table_of(player, guest("Ann"), "easy", "easy", columns={"spectators": False})
    personal = {route for route, consumer in routing.consumers.items() if issubclass(consumer, PlayerConsumer)}
    assert set(routing.consumers) - personal == {"ws/lobby", "<path:unknown>", ""}  # the lobby is the same for all
    ids = {"table": table.id, "tournament": hosted().pk, "sheet": sheet_of(keeper=player).pk}
    paths = [re.sub(r"<slug:(\w+)_id>", lambda found: ids[found[1]], f"/{it}") for it in personal]
    opened = [socket for path in paths if (socket := sockets.open(path, client))]
    assert len(opened) == len(paths) - player.is_guest

    stale = client_for()
    stale.cookies = SimpleCookie(client.cookies.output(header=""))
    end(player, client)
    assert {socket.close_code() for socket in opened} == {RECONNECT}
    event = f"/ws/tournaments/{ids['tournament']}"
    for_strangers = {"/ws/notices", event, f"{event}/wall", f"/ws/sheets/{ids['sheet']}"}
    assert {path for path in paths if sockets.open(path, stale)} == for_strangers
