import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import seat_view
from games.players.models import Player
from games.replays.sources import find_source
from games.tables.seats import hosting
from leagues.daily.models import SEAT, Attempt
from leagues.daily.playing import play_today
from leagues.daily.tasks import catch_up
from tests.games.friends.circles import befriend
from tests.games.tables.builders import PASSWORD, client_for, guest, member, table_of
from tests.games.tables.pages import words_in
from tests.leagues.daily.days import finished, marks, play, scored

HTMX = {"HX-Request": "true"}


def words(client, url, **options):
    return words_in(client.get(url, **options).text)


def test_a_guest_plays_shares_registers_and_keeps_the_streak(client, timeline):
    table = client.post("/daily/").url
    assert client.post("/daily/").url == table
    assert "Resume today" in words(client, "/daily/")
    finished(gil := Player.objects.get())
    timeline.skip(days=1)
    scored(play_today(gil), 99, 25, 0)
    assert "The bots are still playing" in words(client, "/daily/")
    Attempt.objects.filter(player=gil).update(is_complete=True)
    finished(member("Ann"), 50)

    page = client.get("/daily/").text
    shared = re.search(r"<textarea.*?>(.*?)</textarea>", page, re.DOTALL)[1].splitlines()
    assert shared[0].endswith("daily deal, January 9")
    assert shared[1:] == ["🟩🟨🟥⬜", "Streak: 2 days", "http://testserver/daily/"]
    assert "You would be number 2" in page

    form = {"username": "Kim", "email": "kim@example.org", "password1": PASSWORD, "password2": PASSWORD}
    page = client.post("/accounts/signup/?next=/daily/", form, follow=True).text
    assert "Streak: 2 days" in page
    assert "You are number 2" in page


def test_the_table_offers_no_help_or_company_and_its_result_offers_a_review():
    attempt, client = play_today(ann := guest()), client_for(ann)
    table, review = attempt.table.get_absolute_url(), f"/games/{attempt.table_id}/review/"
    page = client.get(table).text
    assert "Resigning uses up your one try" in page
    assert not re.search(r'/(hint|undo|rematch|invitations)/|id="(chat|people)"', page)

    play(attempt)
    finished(guest("Bob"))
    part = client.get(attempt.get_absolute_url(), headers=HTMX).text
    assert "of the 4 bots" in part
    assert review in part
    assert review in client.get("/daily/").text
    assert {"/games/coach/", "/numbers/"} <= set(re.findall(r'href="([^"]+)"', client.get("/").text))


def test_a_closed_day_shows_the_field_and_the_best_line_and_can_be_played_unranked(client, timeline):
    sound = play(play_today(member("Ann")), bid=1)
    for attempt in play_today(member("Bob")), play_today(member("Cat")):
        play(attempt, bid=11)
    for mark in marks():
        scored(mark)
    day = sound.deal.get_absolute_url()
    timeline.skip(days=1)
    assert client.get(day).context["hands"] == []
    assert "has not closed yet" in client.post(day).text
    assert not Player.objects.filter(is_guest=True).exists()

    catch_up()
    assert day in client.get("/daily/archive/").text
    moments = find_source(sound.table_id, False).moments()
    hands = client.get(day).context["hands"]
    assert len(hands) == 4
    for number, hand in enumerate(hands):
        assert [(row.outcome.bid, row.tables) for row in hand.rows] == [(1, 1), (11, 2)]
        replay, _, at = hand.best_url.partition("?at=")
        game = moments[int(at)].state.game
        assert (hand.best_by, replay) == ("Ann", f"/games/{sound.table_id}/")
        assert (len(game.sheet), any(game.hand.bids), seat_view(game, SEAT).hand) == (number, False, hand.cards)
    assert client.post(day).url == client.post(day).url
    assert not Attempt.objects.get(player__is_guest=True).is_ranked


def test_the_bots_own_tables_are_in_no_list_or_count_of_games(client, timeline, monkeypatch):
    monkeypatch.setattr("spadesite.ops.monitoring.health", lambda: {"database": True})
    play_today(guest())
    assert "spades_tables_playing 1.0" in client.get("/metrics").text
    tables = [mark.table_id for mark in marks()]
    finished(guest("Bob"))
    timeline.skip(days=1)
    catch_up()
    pages = client.get("/").text + client.get("/games/").text
    assert len(tables) == 4
    assert [table for table in tables if table in pages] == []


@pytest.mark.parametrize("day", ["2030-02-30", "0000-01-01", "2030-01-09", "2030-01-07"])
def test_a_day_without_a_deal_is_not_found(client, day):
    assert client.get(f"/daily/{day}/").status_code == client.post(f"/daily/{day}/").status_code == 404


def test_the_boards_are_paged_and_cost_no_more_queries_as_the_field_grows(timeline, monkeypatch):
    monkeypatch.setattr("leagues.daily.views.PAGE_SIZE", 2)
    mia, friend = member(), member("Fay")
    befriend(mia, friend)
    client = client_for(mia)

    def counts():
        found = []
        for url in "/", "/daily/", "/daily/?board=week", "/daily/?board=friends", "/daily/archive/":
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            found.append(len(queries))
        return found

    def names(query):
        return [player.name for _place, player in client.get(f"/daily/?{query}").context["places"]]

    finished(mia), finished(friend, 1)
    few = counts()
    for number in range(3):
        finished(member(f"Other{number}"), 50 + number)
    assert counts() == few
    assert names("page=2") == ["Other0", "Fay"]
    assert names("board=friends") == ["Fay", "Mia"]
    assert names("board=nonsense&page=x") == ["Other2", "Other1"]


def test_the_home_page_offers_to_watch_only_a_listed_game_that_someone_is_at(client, timeline):
    ann, bots = guest(), ("easy",) * 3
    listed, unlisted = table_of(ann, *bots, listed=True), table_of(ann, *bots, columns={"public": True})
    timeline.open_page(unlisted, ann)
    assert client.get("/").context["to_watch"] is None
    timeline.open_page(listed, ann)
    assert f"/tables/{listed.id}/" in client.get("/").text
    assert client_for(ann).get("/").context["to_watch"] is None
    hosting.set_spectators(listed.id, ann, False)
    assert client.get("/").context["to_watch"] is None
