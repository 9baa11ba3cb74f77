import re
from datetime import UTC, datetime
from html import unescape
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.replays.browsing import PAGE_SIZE
from games.tables.models import Reason, Table
from tests.games.replays.games import end, play_at_random
from tests.games.tables.builders import client_for, guest, guests, table_of
from tests.leagues.seasons.builders import league_of, organiser_of, person, players_at, running, seat, unplayed

pytestmark = pytest.mark.django_db

LIST = reverse("replays")


def ids_on(response):
    assert response.status_code == 200
    return [game.table.id for game in response.context["games"]]


def listed(viewer=None, **filters):
    return ids_on(client_for(viewer).get(LIST, filters))


def test_games_are_filtered_by_player_partner_rules_result_and_date():
    ann, bob, cat = map(person, ("Ann", "Bob", "Cat"))
    games = {
        "a": end(table_of(ann, cat, bob, "easy", listed=True), Reason.RESIGNED, 0),
        "b": end(table_of(ann, bob, cat, "easy", listed=True, preset="quick"), Reason.FORFEIT, 1),
        "c": end(table_of("easy", ann, "easy", bob, listed=True), Reason.MAX_HANDS, None),
        "d": end(table_of(cat, "easy", "easy", "easy", listed=True), Reason.TARGET, 0),
    }
    for day, table in enumerate(games.values(), 1):
        Table.objects.filter(pk=table.id).update(ended_at=datetime(2025, 3, day, 23, 59, 59, 999999, UTC))
    table_of(ann, bob, cat, "easy", listed=True)
    end(table_of(ann, bob, cat, "easy", listed=True), Reason.DESERTED, None)

    def found(viewer=None, **filters):
        letters = {table.id: letter for letter, table in games.items()}
        return "".join(letters[table_id] for table_id in listed(viewer, **filters))

    assert found() == "dcba"
    assert found(player="ANN") == found(ann, mine="on") == "cba"
    assert found(player="Ann", partner="Bob") == found(ann, mine="on", partner="Bob") == "ca"
    assert found(player="Ann", partner="Ann") == found(mine="on") == ""
    assert found(rules="quick") == "b"
    assert [found(player="Ann", result=result) for result in ("won", "lost", "drawn")] == ["a", "b", "c"]
    assert [found(result=result) for result in ("resigned", "forfeit")] == ["a", "b"]
    assert found(since="2025-03-02", until="2025-03-03") == "cb"
    assert found(since="0001-01-01", until="9999-12-31") == "dcba"


@pytest.mark.parametrize(
    "filters",
    [
        {"player": "Nobody"},
        {"player": "\0"},
        {"result": "won"},
        {"league": "\0"},
        {"since": "soon"},
        {"since": "2025-03-02", "until": "2025-03-01"},
        {"before": "soon"},
        {"before": "2025-03-01T00:00:00+00:00_\0"},
        {"before": "0001-01-01T00:00:00+14:00"},
        {"before": "9999-12-31T23:59:59-14:00"},
    ],
    ids=str,
)
def test_a_filter_that_makes_no_sense_is_explained(client, filters):
    response = client.get(LIST, filters)
    assert ids_on(response) == []
    assert "errorlist" in response.text


def test_older_pages_keep_the_filter_and_hold_each_game_once_though_they_ended_together(client, timeline):
    ann = person("Ann")
    end(table_of(person(), "easy", "easy", "easy", listed=True))
    games = [end(table_of(ann, "easy", "easy", "easy", listed=True)).id for _ in range(PAGE_SIZE + 3)]

    first = client.get(LIST, {"player": "Ann"})
    second = client.get(LIST + unescape(re.search(r'rel="next" href="([^"]+)"', first.text)[1]))
    assert sorted(ids_on(first) + ids_on(second)) == sorted(games)
    assert (len(ids_on(first)), 'rel="next"' in second.text) == (PAGE_SIZE, False)


def test_a_link_only_game_is_listed_for_its_players_and_open_to_anyone_with_the_link(client):
    ann = person("Ann")
    table = end(table_of(ann, "easy", "easy", "easy"))
    assert listed(ann) == listed(ann, mine="on") == [table.id]
    assert listed() == listed(player="Ann") == listed(person(), player="Ann") == []
    assert client.get(reverse("replay", args=[table.id])).status_code == 200


@pytest.mark.parametrize("is_public", [True, False])
def test_a_private_leagues_games_are_listed_only_within_it(is_public):
    season = running(4, league=league_of(is_public=is_public))
    fixture, other = unplayed(season)
    table, slug = end(seat(fixture)), season.league.slug
    end(table_of(*guests()))

    for insider in (players_at(other)[0], organiser_of(season)):
        assert listed(insider, league=slug) == [table.id]
    for outsider in (None, person()):
        for filters in ({}, {"league": slug}, {"player": players_at(fixture)[0].name}):
            assert listed(outsider, **filters) == [table.id] * is_public
        assert (season.league.name in client_for(outsider).get(LIST).text) == is_public


def test_queries_do_not_grow_with_the_list_or_the_game():
    players = [person() for _ in range(4)]
    client = client_for(players[0])

    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url).status_code == 200
        return len(captured)

    short = end(table_of(*players))
    client.get(LIST)  # a first visit notes that they were seen
    few = queries(LIST), queries(reverse("replay", args=[short.id]))
    for _ in range(6):
        end(table_of(*guests(), listed=True))
    long = play_at_random(table_of(*players, fixed_hands=3), Random(1))[-1]
    assert (queries(LIST), queries(reverse("replay", args=[long.id]))) == few


def test_a_guests_name_finds_every_guest_who_has_it_unless_a_member_does():
    first, second, other = guest("Zoë B. (2)"), guest("zoË b. (2)"), guest("Zoë")
    games = [end(table_of(one, "easy", other, "easy", listed=True)).id for one in (first, second)]
    end(table_of(first, "easy", "easy", "easy"))
    assert listed(player="ZOË  B. (2)") == listed(player="Zoë", partner="zoë b. (2)") == games[::-1]
    assert listed(player="Zo.") == []
    person("Zoë")
    assert listed(player="Zoë") == []


def test_the_filters_in_force_are_shown_in_words():
    ann, league = person("Ann"), league_of(is_public=True)
    chosen = {"player": "Ann", "league": league.slug, "rules": "deuces-high", "result": "forfeit", "mine": "on"}
    page = client_for(ann).get(LIST, chosen | {"since": "2025-03-02", "until": "2025-03-02"}).text
    assert re.findall(r'class="tag good">([^<]+)', page) == [
        "Player: Ann",
        f"League: {league.name}",
        "Rules: Deuces High",
        "Result: Forfeited",
        "From: Mar 2, 2025",
        "To: Mar 2, 2025",
        "Only my games",
    ]
