import io
import re

import pytest
from django.core.management import CommandError, call_command

from games.engine.records.record import replay
from games.tables.models import By, Kind, Move, Table
from games.tables.storage.log import record_of
from tests.games.tables.builders import guest


def test_the_demo_has_rankings_and_a_league_from_games_that_bots_played(transactional_db, queue, client):
    output = io.StringIO()
    call_command("demo", stdout=output, stderr=io.StringIO())

    assert len(client.get("/api/v1/leaderboards/people").json()) == 16
    standings = client.get("/api/v1/leagues/the-demo-league/standings").json()
    assert [row["played"] for row in standings] == [4] * 8
    for table in Table.objects.filter(fixture__isnull=False):
        assert list(replay(record_of(table)).standing.totals) == table.fixture.points
    assert set(Move.objects.filter(kind=Kind.ACTION).values_list("by", flat=True)) == {By.BOT}

    listed = [client.get(f"/api/v1/tournaments/{it['id']}").json() for it in client.get("/api/v1/tournaments").json()]
    finished = {it["format"]: it for it in listed if it["status"] == "finished"}
    assert finished.keys() == {"single", "double"}
    assert [it["status"] for it in listed].count("open") == 1
    for tournament in finished.values():
        assert tournament["champion"] in tournament["entries"]
        for game in tournament["games"]:
            assert (
                game["winner"] == game["sides"][replay(record_of(Table.objects.get(pk=game["table"]))).outcome.winner]
            )

    login = dict(re.findall(r"(username|password): (\S+)", output.getvalue()))
    client.post("/accounts/login/", {"login": login["username"], "password": login["password"]})
    assert "Create a season" in client.get("/leagues/the-demo-league/").text


def test_the_demo_refuses_a_site_with_real_data(transactional_db):
    guest()
    with pytest.raises(CommandError, match="already has players"):
        call_command("demo")
    assert not Table.objects.exists()
