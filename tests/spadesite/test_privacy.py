"""A banned player's own data, and a private league's tables."""

import json

import pytest
from django.urls import reverse

from games.players.accounts.bans import shut_out
from games.players.models import Player
from tests.games.tables.builders import PASSWORD, client_for, guest, member
from tests.leagues.seasons.builders import league_of, person, play, players_at, running, seat, unplayed

pytestmark = pytest.mark.django_db

DATA, GAMES, DELETE = "/settings/data/", "/games/mine.jsonl", "/settings/delete/"


def log_in(client, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": "Mia", "password": password})


@pytest.mark.parametrize("who", [member, guest])
def test_a_banned_player_can_take_their_data_and_delete_it_but_cannot_play(who):
    client = client_for(player := who())
    shut_out(player, "Rude", None)
    assert json.loads(client.get(DATA).getvalue())["account"]["name"] == player.name
    assert client.get(GAMES).status_code == 200
    assert client.post(reverse("play-now")).status_code == 403
    assert Player.objects.get(pk=player.pk).is_banned

    client.post(DELETE, {"sure": "on", "password": PASSWORD})
    assert Player.objects.get(pk=player.pk).deleted_at
    assert client.get(DATA).status_code == 302


def test_in_a_new_browser_their_password_opens_their_data_for_a_while_and_nothing_else(client, timeline):
    shut_out(member(), "<b>Rude</b>", None)
    assert DELETE not in log_in(client, "wrong").text
    assert client.get(DATA).status_code == 302

    refusal = log_in(client).text
    assert f'<a href="{DELETE}">' in refusal
    assert "<b>Rude" not in refusal
    assert json.loads(client.get(DATA).getvalue())["account"]["name"] == "Mia"
    assert client.get(reverse("tokens")).status_code == 302
    timeline.traveller.shift(16 * 60)
    assert client.get(DATA).status_code == 302


def test_a_new_password_shuts_a_banned_members_old_browsers_out_of_their_data(client):
    old = client_for(mia := member())
    shut_out(mia, "Rude", None)
    log_in(client)
    mia.set_password("ten of hearts")
    mia.save()
    assert old.get(DATA).status_code == client.get(DATA).status_code == 302


def test_a_private_leagues_table_is_open_to_its_link_which_outsiders_are_never_shown():
    season = running(league=league_of(is_public=False))
    finished, live = unplayed(season)
    tables, outsider = [play(finished).id, seat(live).id], client_for(person())
    pages = ["/", "/games/", f"/games/?league={season.league.slug}", "/leagues/", live.get_absolute_url()]
    for player in (players_at(finished)[0], players_at(live)[0]):
        pages += [reverse("profile", args=[player.username]), f"/games/?about={player.username}"]
    assert [url for url in pages for table in tables if table in outsider.get(url).text] == []
    assert outsider.get(reverse("table", args=[tables[1]])).status_code == 200
