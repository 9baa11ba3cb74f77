"""What a hall prints, and any tournament's results in a spreadsheet. tests/stack counts the pages."""

import csv
import io
import re

import pytest
import segno
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine import parse_rules
from leagues.seasons.results.spreadsheets import as_csv
from leagues.tournaments.hall import directing, entries, results
from leagues.tournaments.hall.cards import card_path
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.hall.paper.charts import BeforeTheDraw, charts
from leagues.tournaments.hall.paper.slips import layout_for
from leagues.tournaments.hall.results import Result
from tests.games.tables.builders import client_for, member
from tests.games.tables.pages import words_in
from tests.leagues.tournaments.builders import play_out, started, team
from tests.leagues.tournaments.hall.halls import drawn, hall, last_game_of, win

pytestmark = pytest.mark.django_db


def printed(tournament, what, player=None):
    return client_for(player).get(reverse("hall-print", args=[tournament.pk, what]))


def words(tournament, what):
    return words_in(printed(tournament, what).text)


def download(tournament, **query):
    return client_for(None).get(reverse("tournament-csv", args=[tournament.pk]), query)


def cells(content):
    """What is not quoted is read as a number."""
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def score(tournament, name, *points):
    assert results.enter_round(tournament.host, tournament, {last_game_of(tournament, name).pk: Result(points)}) == {}


def test_only_the_director_gets_the_cards_and_each_has_its_own_tables_code():
    tournament = hall(tables=2)
    assert printed(tournament, "cards").status_code == 302
    assert printed(tournament, "cards", member("Other")).status_code == 403
    page = printed(tournament, "cards", tournament.host)
    assert "no-store" in page["Cache-Control"]
    for number, card in zip((1, 2), page.text.split('class="leaf tent"')[1:], strict=True):
        link = f"http://testserver{card_path(tournament, number)}"
        assert link in card
        assert segno.make_qr(link, error="m").svg_inline().split(' d="')[-1] in card


@pytest.mark.parametrize(("site", "is_warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.5:8000", False)])
def test_cards_that_no_phone_could_open_come_with_a_warning(settings, site, is_warned):
    settings.SITE_URL, settings.ALLOWED_HOSTS = site, ["*"]
    tournament = hall(tables=1)
    address = reverse("hall-print", args=[tournament.pk, "cards"])
    page = client_for(tournament.host).get(address, headers={"host": "127.0.0.1:8000"}).text
    assert site + card_path(tournament, 1) in page
    assert ("this computer only" in page) is is_warned


def test_what_is_hidden_or_online_or_unknown_is_not_found():
    hidden = hall(is_hidden=True)
    assert printed(hidden, "slips").status_code == download(hidden).status_code == 404
    assert printed(hidden, "slips", hidden.host).status_code == 200
    assert printed(hidden, "menu", hidden.host).status_code == 404
    assert printed(started(pairs=2), "bracket").status_code == 404


def test_the_bracket_is_blank_until_the_draw_and_then_has_the_results_so_far():
    tournament = hall("double", 4)
    assert "blank chart for 4 pairs" in (blank := words(tournament, "bracket"))
    assert "Loser of game 1" in blank
    assert "T1" not in blank
    directing.make_the_draw(tournament.host, tournament)
    score(tournament, "T1", 310, -40)
    assert re.search(r"Game 1 .*?loser to 4 1 T1 310 4 T4 −40 Game 2 Table 2", shown := words(tournament, "bracket"))
    assert "4 T4 Loser of game 2" in shown


@pytest.mark.parametrize("format_", ["single", "double"])
def test_a_bracket_of_any_size_is_cut_into_charts_that_fit_a_page_and_have_each_game_once(format_):
    tournament = hall(format_, 2, third_place=True)
    for pairs in 2, 4, 9, 13, 17, 40, 64, 65, 128:
        entries.add(
            tournament.host, tournament, [Names([f"A{number}", f"B{number}"]) for number in range(1, pairs + 1)]
        )
        reading = BeforeTheDraw(tournament)
        cut = charts(reading)
        boxes = [box for chart in cut for column in chart.columns for box in column.boxes]
        assert len(reading.event.seeds) == pairs
        assert len(boxes) == len({box.tie.id for box in boxes}) == len(reading.event.chart)
        assert sum(chart.ends_in_the_champion for chart in cut) == 1
        for chart in cut:
            rows, columns = len(chart.columns[0].boxes), len(chart.columns)
            assert (rows <= 8 and columns <= 4) or (rows <= 4 and columns <= 6)
            assert chart.part == chart.parts or all(box.winner_to for box in chart.columns[-1].boxes)


def test_a_swiss_prints_its_standings_and_who_is_at_which_table():
    tournament = drawn("swiss", 7, tables=1)
    score(tournament, "T2", 300, 120)
    shown = words(tournament, "bracket")
    assert "1 T2 A2 & B2 1–0 +180 1" in shown
    assert "1 T3 T6 Waiting T4 T5 1 T2 300 T7 120 Bye T1" in shown


def test_there_are_slips_for_games_at_tables_then_those_that_wait_and_then_blank_ones():
    tournament = drawn(pairs=8, tables=2)
    win(tournament, "T1")
    slips = printed(tournament, "slips").context["pages"]
    filled = [(slip.table, slip.game, *slip.names) for page in slips for slip in page if slip.round]
    assert filled == [(1, 3, "T2", "T7"), (2, 2, "T4", "T5"), (None, 4, "T3", "T6")]
    assert [len(page) for page in slips] == [2, 2, 2]
    assert "Game 3 Table 1 T2" in words(tournament, "slips")


@pytest.mark.parametrize(
    ("rules", "to_a_page", "hands"),
    [("quick", 3, 5), ("tournament", 2, 8), ("classic", 2, 14), ({"target": 1000}, 1, 32), ({"fixed_hands": 6}, 2, 6)],
)
def test_a_slip_has_the_hands_that_its_rules_need(rules, to_a_page, hands):
    assert layout_for(parse_rules(rules)) == (to_a_page, range(1, hands + 1))


@pytest.mark.parametrize(
    ("format_", "settings", "sentences"),
    [
        ("double", {"rules": "jjd"}, ["Board is 4", "three of its books", "25 minutes", "one more hand", "Two losses"]),
        ("swiss", {"renege_penalty": "set"}, ["is set, whatever", "the game is a tie", "head-to-head"]),
        ("single", {"minutes": 0}, ["no time limit"]),
        ("arena", {}, ["does not count", "4 after two wins"]),
    ],
)
def test_the_rules_page_has_the_tournaments_own_rules_too(format_, settings, sentences):
    shown = words(hall(format_, 2, **settings), "rules")
    assert [sentence for sentence in sentences if sentence not in shown] == []


@pytest.mark.parametrize("format_", ["double", "mixer"])
def test_names_stay_text_and_more_pairs_take_no_more_queries(format_):
    counts = []
    for pairs in 2, 9:
        tournament = drawn(format_, pairs, name="<i>Fish fry")
        people = ["<i>Al", "Bo"][: tournament.entry_size]
        entries.rename(tournament.host, tournament, tournament.entries.last().pk, Names(people))
        with CaptureQueriesContext(connection) as queries:
            pages = [printed(tournament, what).text for what in ("bracket", "slips")]
            files = [download(tournament, part=part).text for part in ("games", "standings")]
        assert all("&lt;i&gt;Al" in page and "<i>Al" not in page and "<i>Fish" not in page for page in pages)
        assert all("<i>Al" in file for file in files)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_halls_games_and_places_go_into_a_spreadsheet():
    tournament = drawn(pairs=3, name="Fish Fry")
    entries.rename(tournament.host, tournament, team(tournament, "T3").pk, Names(["=1+1", "Zoë"], "007"))
    score(tournament, "T2", -40, 310)
    games = download(tournament)
    assert games["Content-Disposition"] == 'attachment; filename="fish-fry-games.csv"'
    assert games.content.startswith(b"\xef\xbb\xbf")
    assert cells(games.content)[1:] == [
        [1, 2, 1, "T2", "A2 & B2", -40, "'007", "'=1+1 & Zoë", 310, "'007", "played"],
        [2, 3, 1, "T1", "A1 & B1", "", "'007", "'=1+1 & Zoë", "", "", "due"],
    ]
    win(tournament, "T1")
    assert cells(download(tournament, part="standings").content)[1:] == [
        [1, "T1", "A1 & B1", 1, "playing", 1, 0, 0, 1, 0, 0],
        [2, "'007", "'=1+1 & Zoë", 3, "playing", 1, 0, 1, 1, 350, 310],
        [3, "T2", "A2 & B2", 2, "playing", 0, 0, 1, 0, -350, -40],
    ]
    assert download(tournament, part="menu").status_code == 422


def test_an_online_tournament_has_its_files_too_with_its_byes():
    tournament = play_out(started("swiss", 3, rounds=1))
    header, *games = cells(download(tournament).content)
    shown = [[row[header.index(name)] for name in ("table", "side_1", "side_2", "outcome")] for row in games]
    assert shown == [["", "T2", "T3", "played"], ["", "T1", "", "bye"]]
    places = [row[:2] for row in cells(download(tournament, part="standings").content)[1:]]
    assert places == [[1, "T1"], [2, "T2"], [3, "T3"]]


def test_a_spreadsheet_is_kept_from_running_or_converting_a_name_and_other_names_are_left_alone():
    risky = ["=A1", " +1", "-Al", "@Bo", "007", "7-11", "3/4", "1E5", "50%", "May 5", "9 PM", "TRUE"]
    plain = ["May", "Team 7", "4 Aces", "Mary 2", "E5", "Zoë", 'Al "Ace", Jr.']
    assert cells(as_csv([risky, plain, [-40]])) == [[f"'{name}" for name in risky], plain, [-40]]
