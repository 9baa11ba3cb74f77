"""A game's result is the same on the home page, in the list of replays, in its filter and on a profile."""

import re

import pytest
from django.urls import reverse

from games.tables.models import Reason
from games.tables.seats import leaving
from leagues.ratings import ledger, voiding
from leagues.seasons.results import recording
from tests.games.replays.games import end, view
from tests.games.replays.test_browsing import LIST, listed
from tests.games.tables.builders import act, client_for, table_of
from tests.leagues.ratings.builders import members, rated_game, rated_table
from tests.leagues.seasons import builders as a

pytestmark = pytest.mark.django_db


def tags(player, url):
    rows = re.search(r'<ul class="rows[ "].*</ul>', client_for(player).get(url).text, re.DOTALL)[0]
    return ", ".join(re.findall(r'<span class="tag[^"]*">([^<]+)', rows))


def shown(player):
    """At home, in the list, by the filter and on the profile."""
    filters = [it for it in ("won", "lost", "drawn", "left") if listed(player, player=player.name, result=it)]
    return (
        tags(player, "/"),
        tags(player, LIST),
        " ".join(filters),
        tags(player, reverse("profile", args=[player.name])),
    )


def test_someone_who_left_has_not_won_though_their_partner_has():
    ann, bob, cat, _dan = players = members()
    table = table_of(*players)
    leaving.leave(table.id, ann)
    end(table, Reason.TARGET, 0)
    assert shown(ann) == ("Left", "You left", "left", "Left")
    assert shown(cat) == ("Won", "Won, Ann left", "won", "Won")
    assert shown(bob) == ("Lost", "Won, Ann left", "lost", "Lost")


def test_coming_back_mends_a_casual_game_but_not_a_rated_one():
    players = members()
    for table in table_of(*players), rated_table(players):
        act(table, "0 look")
        leaving.leave(table.id, players[0])
        leaving.take_back(table.id, players[0])
        end(table, Reason.TARGET, 0)
    ledger.rate_game(table.id)
    assert shown(players[0]) == ("Left, Won", "You left, Won", "won left", "Left, Won")


def test_a_game_that_everyone_left_is_no_draw(client):
    players = members()
    table = act(rated_table(players), "0 look, 1 look, 2 look, 3 look")
    for player in players:
        leaving.leave(table.id, player)
    assert shown(players[0]) == ("Left", "You left, Bob left, Cat left, Dan left", "left", "Left")
    assert listed(result="drawn") == []
    assert "Nobody wins" in view(client, table, at=99)["score"]


def test_a_side_whose_people_all_left_is_not_listed_as_the_winner():
    ann, bob = members("Ann Bob")
    table = table_of(ann, bob, "easy", "easy", listed=True)
    leaving.leave(table.id, ann)
    end(table, Reason.TARGET, 0)
    assert tags(None, LIST) == "Ann left"


def test_a_voided_game_is_marked_and_is_nobodys_win_or_loss(client):
    players = members()
    table = rated_game(players)
    replay = reverse("replay", args=[table.id])
    assert "Voided" not in client.get(replay).text
    voiding.mark_void(table.id)
    assert shown(players[0]) == shown(players[1]) == ("Voided", "Voided", "", "Voided")
    assert "Voided" in client.get(replay).text


def test_a_league_game_that_is_overruled_is_void_until_that_is_undone():
    fixture = a.unplayed(a.running(4))[0]
    organiser, winner = a.organiser_of(fixture), a.players_at(fixture)[a.play(fixture).winner]
    for overrule in a.rule, lambda it: recording.forfeit(organiser, it, it.side_entries()[0], "Signals"):
        overrule(fixture)
        assert (tags(winner, "/"), tags(winner, LIST)) == ("Voided", "Voided")
        recording.restore(organiser, fixture, "A slip")
        assert tags(winner, "/") == "Won"


def test_a_duplicate_game_is_not_won_on_its_own_points():
    a.play(fixture := a.unplayed(a.running(4, duplicate_hands=1))[0])
    assert tags(a.players_at(fixture)[0], "/") == "Played"
