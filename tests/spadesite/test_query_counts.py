import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.friends import friendships
from games.players.notices import notify
from games.stats.counting import count_games
from games.tables.models import Table
from games.tables.seats import chat
from leagues.ratings.boards import take_snapshots
from leagues.ratings.models import Rating
from tests.games.tables.builders import client_for, member, table_of
from tests.leagues.ratings.builders import rated_game

pytestmark = pytest.mark.django_db

MOST_QUERIES = {
    "/": 20,
    "/tables/{table}/": 5,
    "/tables/{table}/seats/": 7,
    "/ranked/": 10,
    "/leaderboards/": 11,
    "/members/Mia/": 17,
    "/numbers/": 11,
    "/games/": 6,
    "/friends/": 9,
    "/notices/": 5,
    "/settings/": 4,
    "/api/v1/leaderboards/people": 2,
}


def fill(player, table, batch):
    others = [member(f"Other{batch}-{number}") for number in range(3)]
    rated_game([player, *others])
    table_of(others[0], player, listed=True)
    friendships.ask(player, others[0])
    friendships.accept(others[0], player)
    notify(player, "News")
    chat.say(table.id, player, "Hello")
    Rating.objects.update(games=50)
    take_snapshots()
    count_games(Table.objects.all())


def counts(client, table):
    found = {}
    for path in MOST_QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(table=table.id)).status_code == 200, path
        found[path] = len(queries)
    return found


def test_the_main_pages_make_few_queries_and_no_more_as_the_site_grows(timeline):
    player = member()
    client, table = client_for(player), table_of(player, "easy", "easy", "easy")
    fill(player, table, 0)
    counts(client, table)  # a first visit also notes that the player is here, and marks notices as read
    small = counts(client, table)
    for batch in range(1, 5):
        fill(player, table, batch)
    counts(client, table)

    assert counts(client, table) == small
    assert {path: count for path, count in small.items() if count > MOST_QUERIES[path]} == {}
