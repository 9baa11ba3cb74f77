from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from games.players.accounts import blocks
from games.players.accounts.erasure import erase
from games.players.accounts.guests import claim_guest
from games.players.models import Player
from games.players.preferences import Avatar
from games.stats.counts import Counts
from games.stats.figures import figures_of, trends_of
from games.stats.queries import Totals
from games.tables.storage.codec import decode, encode
from tests.games.stats.playing import count_all
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.leagues.ratings.builders import end, members

pytestmark = pytest.mark.django_db


def words(url, viewer=None):
    response = client_for(viewer).get(url)
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).split())


def test_a_newcomer_sees_what_there_is_to_earn_and_is_not_made_a_guest():
    page = words("/numbers/")
    assert "No finished games yet" in page
    assert "Bodyguard Cover your partner&#x27;s nil. Not yet" in page
    assert not Player.objects.exists()


def test_a_guest_narrows_their_numbers_by_rules_and_period(timeline):
    gil = guest()
    end(table_of(gil, "easy", "hard", "easy", preset="whiz"), winner=1)
    timeline.traveller.shift(8 * 24 * 3600)
    end(table_of(gil, "easy", "easy", "easy"))
    count_all()
    page = words("/numbers/", gil)
    assert "Games won 50% 1 of 2 Few games" in page
    assert "Classic 1 100%* – – Whiz 1 0%*" in page
    assert "Easy bot 1 of 1 1 of 2 Hard bot 0 of 1 –" in page
    assert "Games won 100% 1 of 1" in words("/numbers/?days=7", gil)
    assert "Games won 0% 0 of 1" in words("/numbers/?rules=whiz", gil)
    assert "No finished games with those rules" in words("/numbers/?rules=whiz&days=7", gil)
    refused = client_for(gil).get("/numbers/?rules=<i>&days=7")
    assert (refused.status_code, "&lt;i&gt; is not one of" in refused.text) == (400, True)


def test_records_show_no_table_no_deleted_player_and_nobodys_blocks_but_the_viewers():
    ann, bob, cat = members("Ann Bob Cat")
    table = end(table_of(ann, bob, cat, gil := guest("<b>Gil")))
    count_all()
    url = "/members/ann/numbers/"
    html = client_for().get(url).text
    assert ("&lt;b&gt;Gil" in html, table.id in html) == (True, False)
    blocks.block(ann, bob)
    erase(gil)
    assert "Won against Cat 1 of 1 – Achievements" in words(url, ann)
    assert all("Won against Bob – 1 of 1 Cat 1 of 1 – Achievements" in words(url, viewer) for viewer in (bob, None))
    assert [client_for().get(f"/members/{name}/numbers/").status_code for name in (gil.username, "%00")] == [404, 404]


def test_the_result_screen_leads_its_players_to_their_numbers():
    url = f"/tables/{end(table_of(gil := guest(), 'easy', 'easy', 'easy')).id}/"
    assert ["Your numbers" in words(url, viewer) for viewer in (gil, member())] == [True, False]


def test_a_figure_from_few_hands_says_so():
    counts = Counts(hands=20, contracts=19, contracts_made=15, bids=20, tricks_bid=66, tricks_taken=60, bags=30)
    assert [tuple(figure[1:]) for figure in figures_of(Totals(20, 5, counts))[:5]] == [
        ("25%", "5 of 20", ""),
        ("79%", "15 of 19", "Few hands"),
        ("−0.3", "bid 3.3, took 3.0", ""),
        ("1.5", "in 20 hands", ""),
        ("–", "0 of 0", ""),
    ]


def test_a_trend_is_a_running_average_and_no_share_is_charted_past_100():
    games = [Totals(1, 1, Counts(hands=2, bags=bags)) for bags in (6, 4, 2, 0)]
    wins, bags = trends_of(games).lines
    assert (bags.first, bags.last, bags.chart.points) == ("2.5", "0.5", "0.0,16.7 50.0,50.0 100.0,83.3")
    assert wins.chart.gridlines[-1][0] == 100
    assert trends_of(games[:3]) is None


def test_every_avatar_is_drawn():
    symbols = ElementTree.parse(finders.find("avatars.svg")).findall("{*}symbol")
    assert [symbol.get("id") for symbol in symbols] == Avatar.values[1:]


def test_a_guests_avatar_is_at_the_table_and_then_on_their_profile():
    browser = client_for(gil := guest())
    assert "is not one of" in browser.post("/settings/", {"avatar": "dragon"}).text
    browser.post("/settings/", {"avatar": "fox"})
    browser.post("/settings/", {"guest_name": "Gilda"})
    gil.refresh_from_db()
    table = table_of(gil, "easy", "easy", "easy")
    assert "avatars.svg#fox" in browser.get(f"/tables/{table.id}/").text
    assert decode(encode(table).replace(',"fox"', "")).seats[0].person == table.seats[0].person._replace(avatar="")

    claim_guest(gil, mia := member())
    assert "avatars.svg#fox" in client_for().get("/members/Mia/").text
    client_for(mia).post("/settings/", {"avatar": ""})
    assert "avatars.svg" not in client_for().get("/members/Mia/").text
