"""Where tournaments are listed: their page, the home page, a league, a profile, the API and the admin."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from leagues.seasons.club.all_time import all_time
from leagues.tournaments import controls, entering, listing
from leagues.tournaments.models import Tournament
from tests.leagues.seasons.builders import league_of, organiser_of, person
from tests.leagues.tournaments.builders import enter_pair, hosted, play_out, start, started

pytestmark = pytest.mark.usefixtures("db", "queue")


def days_off(days):
    return timezone.now() + timedelta(days=days)


def won_by(one, other, **settings):
    tournament = hosted(**settings)
    enter_pair(tournament, one, other, "Winners")
    enter_pair(tournament, person(), person(), "Losers")
    return play_out(start(tournament))


def test_the_list_has_what_is_on_coming_and_finished_and_nothing_private_or_canceled(client):
    started(pairs=2, name="Under Way")
    hosted(name="Next Week", starts_at=days_off(7))
    hosted(name="Tomorrow", starts_at=days_off(1))
    play_out(started(pairs=2, name="Long Over"))
    private, dropped = hosted(name="Unlisted", admission="link"), hosted(name="Dropped")
    controls.cancel(dropped.host, dropped)

    page = client.get("/tournaments/").text
    order = ["On now", "Under Way", "Coming up", "Tomorrow", "Next Week", "Finished", "Long Over", "</span> T1<"]
    assert sorted(order, key=page.index) == order
    assert "Unlisted" not in page
    assert "Dropped" not in page
    client.force_login(private.host)
    assert "Unlisted" in client.get("/tournaments/").text


def test_more_tournaments_take_no_more_queries(client):
    counts = []
    for _ in range(2):
        league = league_of()
        play_out(started(pairs=2, league=league, host=organiser_of(league)))
        started(pairs=2)
        hosted()
        with CaptureQueriesContext(connection) as queries:
            client.get("/tournaments/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_time_is_in_the_readers_zone_or_else_left_to_their_device(client):
    hosted(starts_at=days_off(2).replace(hour=10, minute=0), time_zone="Asia/Kolkata")
    page = client.get("/tournaments/").text
    assert "3:30 PM IST" in page
    assert "data-device-zone" in page
    client.force_login(person(time_zone="Asia/Tokyo"))
    page = client.get("/tournaments/").text
    assert "7:00 PM JST" in page
    assert "data-device-zone" not in page


def test_the_home_page_has_the_next_that_is_open_to_the_reader_or_the_one_they_are_playing(client):
    league, player = league_of(), person()
    hosted(name="Members' Own", league=league, host=organiser_of(league), admission="league")
    hosted(name="Next Week", starts_at=days_off(7))
    hosted(name="Tomorrow", starts_at=days_off(1))
    enter_pair(running := hosted(), player)
    enter_pair(running)
    start(running)
    page = client.get("/").text
    assert "Tomorrow" in page
    assert "Next Week" not in page
    assert listing.next_for(player) == running
    assert listing.next_for(organiser_of(league)).name == "Members' Own"


def test_a_league_lists_its_own_and_counts_them_in_its_all_time_table(client):
    league, ann, bob = league_of(), person(), person()
    host, link = organiser_of(league), f"/tournaments/new/?league={league.slug}"
    won_by(ann, bob, name="Club Cup", league=league, host=host)
    won_by(ann, bob, name="Unlisted", league=league, host=host, admission="link")
    won_by(ann, bob, name="Elsewhere")

    page = client.get(league.get_absolute_url()).text
    assert "Club Cup" in page
    assert not any(text in page for text in ("Unlisted", "Elsewhere", link))
    client.force_login(host)
    assert link in client.get(league.get_absolute_url()).text
    table = all_time(league)
    assert [(title.event, title.champion) for title in table.titles] == [("Club Cup", "Winners")]
    assert (table.partners[0].players, table.partners[0].tally, table.partners[0].titles) == ([ann, bob], [1, 0, 0], 1)


def test_games_with_bots_count_for_the_people_in_them():
    league = league_of()
    tournament = hosted(league=league, host=(host := organiser_of(league)), size=4, bots="lines")
    entering.enter(host, tournament)
    play_out(start(tournament))
    assert [(it.players, it.tally) for it in all_time(league).players] == [([host], [2, 0, 0])]


def test_a_profile_has_the_trophies_that_its_reader_may_know_of(client):
    ann, bob = person("Ann"), person("Bob")
    cup = won_by(ann, bob, name="Open Cup")
    won_by(ann, bob, name="Unlisted", admission="link")
    loser = cup.entries.get(place=2).players[0]
    assert "Trophies" not in client.get(f"/members/{loser.username}/").text

    def trophies():
        return client.get("/members/Ann/").text.split('id="trophies"')[1].split("</section>")[0]

    assert "Open Cup" in trophies()
    assert "Unlisted" not in trophies()
    client.force_login(bob)
    assert "Unlisted" in trophies()


def test_the_api_lists_public_ones_and_gives_results_without_byes(client):
    cup, by_link = play_out(started(pairs=3)), hosted(admission="link")
    Tournament.objects.filter(pk=(hidden := hosted()).pk).update(is_hidden=True)
    brief = {"id": cup.pk, "name": "Friday Night", "format": "single", "status": "finished"}
    first, final = cup.games.exclude(table=None).values_list("table", flat=True)

    assert client.get("/api/v1/tournaments").json() == [brief]
    assert client.get("/api/v1/tournaments?offset=1").json() == []
    assert client.get(f"/api/v1/tournaments/{cup.pk}").json() == brief | {
        "entries": ["T1", "T2", "T3"],
        "champion": "T1",
        "games": [
            {"round": 1, "sides": ["T2", "T3"], "winner": "T2", "table": first},
            {"round": 2, "sides": ["T1", "T2"], "winner": "T1", "table": final},
        ],
    }
    assert client.get(f"/api/v1/tournaments/{by_link.pk}").json()["champion"] is None
    assert client.get(f"/api/v1/tournaments/{hidden.pk}").status_code == 404


def test_the_api_names_a_mixers_side_by_its_two_players(client):
    answer = client.get(f"/api/v1/tournaments/{started('mixer', pairs=2).pk}").json()
    (game,) = answer["games"]
    assert sorted(name for side in game["sides"] for name in side.split(" & ")) == sorted(answer["entries"])
    assert game["winner"] is None


def test_the_admin_shows_staff_the_way_to_the_hosts_page_and_changes_nothing(client):
    cup, address = hosted(), "/admin/tournaments/tournament/"
    client.force_login(person(is_staff=True))
    for page in address, f"{address}{cup.pk}/change/", f"{address}?status__exact=open&q=friday":
        assert f"/tournaments/{cup.pk}/host/" in client.get(page).text
    assert client.post(f"{address}{cup.pk}/change/", {"name": "Mine"}).status_code == 403
    assert client.get(f"{address}?games__table__seed__startswith=a").status_code == 400
