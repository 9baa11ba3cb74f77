"""What the room sees: the wall, the page that its QR code leads to, and a hall in the site's lists."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.pairing.events import Format
from leagues.pairing.states import State
from leagues.tournaments import controls, listing
from leagues.tournaments.changes import tell
from leagues.tournaments.hall import directing, entries, results
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.hall.results import Result
from leagues.tournaments.live import consumer
from leagues.tournaments.live.page import Page
from leagues.tournaments.live.you import Viewer
from leagues.tournaments.models import Game, Status
from leagues.tournaments.queries import unfinished
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.tournaments.builders import hosted, team
from tests.leagues.tournaments.hall.halls import drawn, hall, last_game_of, win
from tests.leagues.tournaments.test_socket import refresh, watch

pytestmark = pytest.mark.django_db
VISITOR = Viewer(None, None, False)


def get(tournament, route="tournament", player=None, **options):
    return client_for(player).get(reverse(route, args=[tournament.pk]), **options)


def tables_in(html):
    return {int(number): words_in(inner) for number, inner in re.findall(r'data-table="(\d+)">(.*?)</li>', html)}


def on_the_wall(tournament, part):
    return words_in(str(Page(tournament, ()).wall[part]))


def whereabouts(tournament):
    rows = Page(tournament, [VISITOR]).parts(VISITOR)["finder"].inside
    return {row.name: f"{row.headline} | {row.detail}" for row in rows}


def test_the_wall_goes_from_the_entries_through_the_tables_to_the_podium():
    tournament = hall(pairs=8, tables=1)
    entries.mark_no_show(tournament.host, tournament, team(tournament, "T8").pk)
    assert on_the_wall(tournament, "progress").startswith("Players: 14 T1 A1 & B1 T2")
    assert "T8" not in on_the_wall(tournament, "progress")

    directing.make_the_draw(tournament.host, tournament)
    assert tables_in(get(tournament, "hall-wall").text) == {1: "Table 1 T4 vs. T5"}
    assert (on_the_wall(tournament, "next"), on_the_wall(tournament, "byes")) == ("T2 vs. T7 T3 vs. T6", "T1")
    assert "Game 3 Waiting for a table" in on_the_wall(tournament, "progress")

    win(tournament, "T4", "T2", "T3", "T4", "T2", "T4")
    html = get(tournament, "hall-wall").text
    assert "Champion T4" in words_in(re.search(r'id="podium".*?</section>', html)[0])
    assert not tables_in(html)


def test_the_wall_follows_a_large_bracket_to_the_rounds_that_are_being_played():
    tournament = drawn(pairs=16, tables=8)
    assert re.findall(r"Round 1|\w*[Ff]inal", on_the_wall(tournament, "progress"))[::2] == ["Round 1", "Semifinal"]
    win(tournament, *(f"T{seed}" for seed in range(1, 9)))
    assert re.findall(r"Round 1|\w*[Ff]inal", on_the_wall(tournament, "progress"))[::2] == ["Quarterfinal", "Final"]


def test_the_wall_has_a_qr_code_only_if_phones_could_follow_it(settings):
    tournament = hall()
    settings.SITE_URL = "http://127.0.0.1:8000"
    assert "--host 0.0.0.0" in get(tournament, "hall-wall", HTTP_HOST="127.0.0.1").text
    settings.SITE_URL = "http://192.168.1.20:8000"
    html = get(tournament, "hall-wall", HTTP_HOST="127.0.0.1").text
    assert "qr-code" in html
    assert f"http://192.168.1.20:8000/tournaments/{tournament.pk}/" in html
    assert get(hosted(), "hall-wall").status_code == 404


def test_the_room_has_one_clock_and_a_table_that_started_late_has_its_own(timeline):
    def clocks():
        wall = Page(tournament, ()).wall
        return [it and it.left for it in (wall["clock"].countdown, *(table.clock for table in wall["tables"].inside))]

    tournament = drawn(pairs=8, tables=3, minutes=30)
    timeline.traveller.shift(timedelta(minutes=10))
    win(tournament, "T4")
    controls.set_paused(tournament.host, tournament, True)
    timeline.traveller.shift(timedelta(minutes=5))
    assert [it and round(int(it) / 60) for it in clocks()] == [20, "", 30, ""]
    assert on_the_wall(tournament, "clock") == "In play Paused Time left:"
    assert 'role="timer"' not in get(drawn(minutes=0), "hall-wall").text


def test_everyone_in_a_knockout_is_told_where_they_stand():
    tournament = hall(pairs=7, tables=1)
    assert whereabouts(tournament)["T1"] == "You are entered | Your table will be shown here after the draw."
    directing.make_the_draw(tournament.host, tournament)
    told = whereabouts(tournament)
    assert told["T1"] == "You have a bye | You play the winner of T4 against T5."
    assert told["T5"] == "Table 1 | Against T4."
    assert told["T6"] == "You are 2nd in line for a table | Against T3."
    win(tournament, "T4", "T2")
    told = whereabouts(tournament)
    assert told["T2"] == "Waiting for your next game | You play the winner of T3 against T6."
    assert told["T5"].startswith("Out: you placed 5th of 7")


def test_a_mixer_names_the_partner_and_says_who_sits_out():
    tournament = hall("mixer", pairs=3, rounds=2)
    entries.mark_no_show(tournament.host, tournament, team(tournament, "B3").pk)
    directing.make_the_draw(tournament.host, tournament)
    told = whereabouts(tournament)
    assert re.fullmatch(r"Table 1 \| With \w\d, against \w\d & \w\d\.", told["B1"])
    assert (told["A1"][:14], told["B3"][:16]) == ("You have a bye", "Marked a no-show")
    assert on_the_wall(tournament, "byes") == "A1"
    assert "B1 Table 1" in words_in(get(tournament).text)


@pytest.mark.parametrize("format_", Format)
def test_at_every_step_the_wall_and_the_phones_agree_with_the_tables_and_the_final_places(format_, timeline):
    tournament, chance, said_out = drawn(format_.value, pairs=5, rounds=2, minutes=10), Random(1), set()
    while tournament.status == Status.RUNNING:
        seated, page = list(unfinished(tournament).exclude(table_number=None)), Page(tournament, [VISITOR])
        rows = page.parts(VISITOR)["finder"].inside
        expected = {pk: f"Table {game.table_number}" for game in seated for pk in game.meeting.entries}
        assert {row.entry: row.headline for row in rows if row.headline.startswith("Table")} == expected
        assert set(tables_in(str(page.wall["tables"]))) == {game.table_number for game in seated}
        said_out |= {(row.name, row.headline) for row in rows if row.headline.startswith("Out")}
        timeline.traveller.shift(timedelta(minutes=3))
        results.enter_round(tournament.host, tournament, {chance.choice(seated).pk: Result(winner=chance.randrange(2))})
    final = whereabouts(tournament)
    assert bool(said_out) == format_.is_knockout
    assert all(final[name].lower().startswith(headline.removeprefix("Out: ")) for name, headline in said_out)


def test_a_score_is_shown_with_or_without_points_and_one_that_was_only_sent_says_so():
    tournament = drawn(pairs=8, tables=3)
    win(tournament, "T8")
    results.enter_round(tournament.host, tournament, {last_game_of(tournament, "T4").pk: Result([310, -40])})
    report = {"points": [250, 120], "winner": 0, "side": 0}
    Game.objects.filter(pk=last_game_of(tournament, "T2").pk).update(state=State.REPORTED, report=report)
    for route in "tournament", "tournament-games":
        words = words_in(get(tournament, route).text)
        assert "Played at table 1 1 T1 lost 8 T8 won" in words
        assert "4 T4 won 310 5 T5 lost −40" in words
        assert "Table 3 · Score awaits confirmation 2 T2 250 7 T7 120" in words
    assert tables_in(get(tournament, "hall-wall").text)[3] == "Table 3 T2 vs. T7 Score awaits confirmation"
    assert whereabouts(tournament)["T7"].endswith("awaits confirmation.")


def test_a_halls_pages_say_nothing_of_online_play_and_keep_names_as_text():
    tournament = hall("swiss", pairs=2, name="<i>Hall</i>")
    entries.add(tournament.host, tournament, [Names(["<i>Al</i>", '" onclick="x'], "<i>%s</i>")])
    pages = [get(tournament, route).text for route in ("tournament", "hall-wall")]
    directing.make_the_draw(tournament.host, tournament)
    pages += [get(tournament, route).text for route in ("tournament", "hall-wall", "tournament-games")]
    for html in pages:
        assert "&lt;i&gt;%s" in html
        assert not re.search(r'<i>(Al|%s|Hall)|" onclick', html)
        words = words_in(re.search(r"<main.*</main>", html, re.DOTALL)[0])
        assert not re.findall(
            r"(?i)\b(enter|check|turn\b(?! off)|starts in|replays?|watch|bots?|256|guests?|chat)\b", words
        )
    say = client_for(tournament.host).post(reverse("tournament-say", args=[tournament.pk]), {"say": "Hi"})
    assert say.status_code == 404


def test_only_the_director_is_shown_the_way_to_the_desk():
    tournament = hall()
    links = [reverse(route, args=[tournament.pk]) for route in ("hall-desk", "hall-wall", "tournament-csv")]
    visitors, directors = get(tournament).text, get(tournament, player=tournament.host).text
    assert [link in visitors for link in links] == [False, True, True]
    assert links[0] in directors


def test_lists_and_the_api_leave_out_no_shows_and_give_a_hall_no_start_time():
    tournament = hall(pairs=3)
    entries.mark_no_show(tournament.host, tournament, team(tournament, "T3").pk)
    online = hosted()
    words = words_in(client_for(tournament.host).get(reverse("tournaments")).text)
    assert "Starts when its director makes the draw Single elimination · 4 players · Real cards" in words
    assert "Real cards" not in client_for().get(reverse("tournaments")).text
    assert listing.next_for(tournament.host) == online
    assert get(tournament, "api:tournament").json()["entries"] == ["T1", "T2"]


def test_a_larger_hall_takes_no_more_queries():
    def queries(pairs):
        tournament = drawn("double", pairs=pairs, tables=pairs // 4)
        with CaptureQueriesContext(connection) as made:
            assert [get(tournament, route).status_code for route in ("hall-wall", "tournament")] == [200, 200]
        return len(made)

    assert queries(4) == queries(32)


def test_a_result_reaches_the_wall_and_the_phones_from_one_reading(sockets, monkeypatch):
    tournament = drawn(pairs=8)
    wall = sockets.open(f"/ws/tournaments/{tournament.pk}/wall", client_for(tournament.host))
    phone, readings = watch(sockets, tournament), []
    monkeypatch.setattr(consumer, "Page", lambda *arguments: readings.append(1) or Page(*arguments))
    tell([tournament.host], tournament, "For the director's eyes")
    win(tournament, "T5")

    refresh(sockets)

    assert tables_in(wall.receive()) == {2: "Table 2 T2 vs. T7"}
    assert "T7 A7 & B7 Table 2 Against T2." in words_in(phone.receive())
    assert len(readings) == 1
    assert "eyes" not in wall.html
