import hashlib

import pytest
from django.urls import reverse

from games.players.accounts.tokens import MOST_TOKENS, create_token
from games.players.models import Player, Token
from games.tables.models import Status
from games.tables.seats import seating
from games.tables.terms import RANKED
from leagues.moderation.decisions import ban
from leagues.seasons.results import open_play
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import act, client_for, guest, latest, table_of
from tests.leagues.seasons.builders import league_of, person, players_at, running, seat, unplayed

pytestmark = pytest.mark.django_db


def status_with(token):
    """404 is for a caller who is let in."""
    return Caller(token=token).get("tables/nothing").status_code


def test_a_guest_gets_a_token_of_which_only_the_hash_is_stored():
    token = ok(Caller().post("guests", name="Robo"))["token"]
    stored = Token.objects.get()
    assert (stored.player.name, stored.player.is_guest) == ("Robo", True)
    assert stored.digest == hashlib.sha256(token.encode()).hexdigest()
    assert token not in str(Token.objects.values().get())
    assert [status_with(text) for text in (token, stored.digest, token[:-1], "é\0")] == [404, 401, 401, 401]


@pytest.mark.parametrize("name", ["", "mia", "x" * 25, "a\0", "\ud800", 7, None], ids=ascii)
def test_a_guest_needs_a_name_of_their_own(name):
    person("Mia")
    assert Caller().post("guests", name=name).status_code == 422
    assert Player.objects.count() == 1


def test_every_table_route_needs_a_token_and_a_cookie_will_not_do():
    mia = person()
    table, browser = table_of(mia), client_for(mia)
    for route in ("", "/wait", "/record"):
        assert browser.get(f"/api/v1/tables/{table.id}{route}").status_code == 401
    for route in ("", f"/{table.id}/join", f"/{table.id}/actions", f"/{table.id}/leave"):
        assert browser.post(f"/api/v1/tables{route}", {}, "application/json").status_code == 401


def test_a_member_sees_a_new_token_once_and_only_they_can_revoke_it():
    browser = client_for(person())
    token = browser.post(reverse("tokens"), {"name": "My bot"}).context["secret"]
    page, revoke = browser.get(reverse("tokens")).text, reverse("revoke-token", args=[Token.objects.get().pk])
    assert ("My bot" in page, token in page) == (True, False)

    for other in (person(), guest(), None):
        client_for(other).post(revoke)
    browser.post(reverse("revoke-token", args=[10**30]))
    assert status_with(token) == 404
    browser.post(revoke)
    assert status_with(token) == 401


def test_sending_the_form_again_makes_no_second_token():
    browser = client_for(person())
    first, again = (browser.post(reverse("tokens"), {"name": "My bot"}) for _ in range(2))
    assert "You already have a token called “My bot”" in again.text
    assert (Token.objects.count(), again.context["secret"], status_with(first.context["secret"])) == (1, "", 404)
    assert client_for(person()).post(reverse("tokens"), {"name": "My bot"}).context["secret"]


def test_one_token_too_many_is_refused_with_the_reason():
    mia = person()
    for _ in range(MOST_TOKENS):
        create_token(mia, "old")
    assert "Revoke one first" in client_for(mia).post(reverse("tokens"), {"name": "new"}, follow=True).text
    assert Token.objects.count() == MOST_TOKENS


def test_a_banned_players_token_stops_working():
    mia = person()
    token = create_token(mia, "bot")
    ban(person(is_staff=True, is_superuser=True), mia, "Abuse", None)
    assert status_with(token) == 401


def assert_kept_out(table, player):
    table = latest(table)
    table = act(table, f"{table.seat_of(player.pk)} look")
    caller = Caller(player)
    refused = [caller.act(table, "bid 3", turn=0), caller.join(table), caller.post(f"tables/{table.id}/leave")]
    assert [response.status_code for response in refused] == [403] * 3
    assert all("A token cannot play" in response.json()["detail"] for response in refused)
    assert caller.table(table)["hand"] is ok(caller.get(f"tables/{table.id}/wait?timeout=0"))["hand"] is None
    assert latest(table) == table


def test_a_token_cannot_play_a_league_fixture():
    fixture = unplayed(running(2))[0]
    assert_kept_out(seat(fixture), players_at(fixture)[0])


def test_a_token_plays_a_rated_game_against_bots_but_not_against_people():
    ann, bob = person(), person()
    assert_kept_out(table_of(ann, bob, "easy", "easy", terms=RANKED), ann)
    assert ok(Caller(ann).act(table_of(ann, "easy", "easy", "easy", terms=RANKED), "look"))["hand"]


def test_a_token_cannot_play_a_game_that_counts_for_open_play():
    season = running(4, "open")
    players = [member.player for member in season.members.all()]
    assert Caller(players[1]).join(open_play.open_a_table(players[0], season)).status_code == 403
    assert_kept_out(table_of(*players, fixed_hands=1), players[0])
    assert ok(Caller(players[0]).act(table_of(*players, fixed_hands=2), "look"))["hand"]


def test_a_token_cannot_take_the_seat_that_would_make_a_game_count_for_open_play():
    *others, last = (member.player for member in running(4, "open").members.all())
    table = table_of(*others, fixed_hands=1)
    assert Caller(last).join(table).status_code == 403
    assert latest(table) == table
    assert seating.sit(table.id, last, 3).status == Status.PLAYING


def test_a_private_league_is_read_with_a_members_token_and_a_public_one_with_none():
    public = running(2, league=league_of(name="Open")).league
    season = running(2, league=league_of(name="Closed", is_public=False))
    insider, route = Caller(season.members.first().player), f"leagues/{season.league.slug}/standings"

    for outsider in (Caller(), Caller(person())):
        assert ok(outsider.get("leagues")) == [{"slug": public.slug, "name": "Open"}]
        assert len(ok(outsider.get(f"leagues/{public.slug}/standings"))) == 2
        assert outsider.get(route).status_code == 404
    assert len(ok(insider.get("leagues"))) == 2
    (row,) = ok(insider.get(f"{route}?limit=1&offset=1"))
    assert row.keys() >= {"division", "rank", "name", "played", "wins", "draws", "losses"}
    assert Caller(token="revoked").get(route).status_code == 401
