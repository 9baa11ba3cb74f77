import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from games.players.models import Player
from games.stats.counting import count_games
from games.tables.models import Reason, Table
from leagues.ratings import ledger, voiding
from spadesite import nightly
from spadesite.moved import rated_figures
from tests.games.tables.builders import client_for, guest, table_of
from tests.leagues.ratings.builders import end, members, rated_game, rated_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def four(db):
    return members()


def html(url, viewer=None, **options):
    response = client_for(viewer).get(url, **options)
    assert response.status_code == 200
    return response.text


def words(markup):
    return " ".join(strip_tags(markup).split())


def result(table, viewer=None):
    return html(table.event_url, viewer, headers={"HX-Request": "true"})


def test_the_result_polls_until_the_game_is_rated_and_then_shows_each_change(four):
    table = end(rated_table(four))
    assert "hx-get" in result(table)
    ledger.rate_game(table.id)
    part = result(table, four[0])
    assert "hx-get" not in part
    assert "<html" not in part
    assert "Your rating 1511 +11 Provisional" in words(part)
    assert "Bob 1500 → 1489 −11" in words(part)
    assert "<html" in html(table.event_url)


def test_the_result_says_who_left_who_was_spared_and_what_was_voided(four):
    table = rated_game(four, winner=1, left=four[:1])
    assert "Ann left" in result(table)
    assert "Cat is spared" in result(table)
    voiding.mark_void(table.id)
    assert "being worked out again" in result(table)
    voiding.replay_a_step()
    assert "voided this game, so it changes nobody" in result(table)


def test_a_profile_says_that_its_rating_may_change_until_the_replay_ends(four):
    rated_game(four, winner=1)
    table, url = rated_game(four), reverse("profile", args=["Ann"])
    change = f"+{four[0].ledger_entries.get(game=table.id).change}"
    assert change in words(html(url))
    voiding.mark_void(table.id)
    assert "This one may change" in html(url)
    assert change not in words(html(url))
    voiding.replay_a_step()
    assert "may change" not in html(url)


def test_an_aborted_game_offers_only_the_way_on(four):
    part = result(end(rated_table(four), None, Reason.UNBEGUN))
    assert words(part) == "Play again Leaderboards"
    assert "hx-get" not in part


def test_a_newcomer_finds_themselves_after_one_game_with_bots_and_one_night(four):
    assert "due within a minute" in html(reverse("leaderboards"))
    rated_game([four[0], "medium", "medium", "medium"], pool="bots")
    nightly.run()
    assert "You are number 1." in html(reverse("leaderboards"), four[0])
    assert "1 Ann 1511? 1 New" in words(html(reverse("leaderboards"), guest()))


def test_someone_banned_since_the_night_leaves_the_board_at_once(four):
    rated_game(four)
    nightly.run()
    Player.objects.filter(username="Ann").update(is_active=False)
    assert "Ann" not in html(reverse("leaderboard", args=["people"]))
    assert client_for().get(reverse("profile", args=["Ann"])).status_code == 404


def test_a_profile_has_a_chart_figures_and_partners(four):
    rated_game(four), rated_game(four, winner=1)
    count_games(Table.objects.all())
    page = html(reverse("profile", args=["ann"]), four[1])
    assert "<polyline" in page
    assert "Games won 50% 1 of 2" in words(page)
    assert "Bob – 1 of 2 Cat 1 of 2 –" in words(page)


def test_one_lucky_game_does_not_make_a_best_partner(four):
    ann, bob, cat, dan = four
    rated_game([ann, cat, bob, dan])
    for winner in (0, 0, 0, 0, 1):
        rated_game(four, winner)
    assert [partner.player for partner in rated_figures.best_partners(ann)] == [cat, bob]
    assert rated_figures.statistics_of(ann)["wins"] == 5


def test_only_those_who_sat_at_a_private_table_get_its_link(four):
    ann, bob, cat, _dan = four
    table = end(table_of(ann, bob, guest("<b>Gil"), "easy"))
    pages = [html(reverse("profile", args=["Ann"]), viewer) for viewer in (ann, bob, cat, None)]
    assert [table.id in page for page in pages] == [True, True, False, False]
    assert all("Unrated" in page and "&lt;b&gt;Gil" in page for page in pages)


@pytest.mark.parametrize("url", ["/members/Ann/", "/leaderboards/people/"])
def test_queries_do_not_grow_with_the_list(client, four, url):
    def queries():
        nightly.run()
        count_games(Table.objects.all())
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        return len(captured)

    rated_game(four)
    few = queries()
    rated_game([four[0], *members("Eli Fay Gus")]), end(table_of(*four))
    assert queries() == few


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/members/nobody/", 404),
        ("/members/%00/", 404),
        ("/rated/nothing/", 404),
        ("/leaderboards/nope/", 404),
        ("/leaderboards/people/?date=soon", 400),
        ("/leaderboards/people/?date=0001-01-01", 200),
        (f"/leaderboards/people/?page={9**30}", 200),
    ],
)
def test_bad_addresses_get_an_answer(client, url, status):
    assert client.get(url).status_code == status


def test_a_rated_game_is_titled_as_rated_and_has_no_house_rules(four):
    table = rated_table(four, floor=-200)
    pages = [html(reverse("table", args=[table.id]), four[0]), html("/", four[0])]
    end(table)
    for page in *pages, html(reverse("replay", args=[table.id]), four[0]):
        assert ">Rated · Classic<" in page
        assert "with house rules" not in page
