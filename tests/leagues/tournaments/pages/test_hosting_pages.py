"""The host's page, its forms, and the log."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from html import unescape
from threading import Barrier

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.tables.storage.store import load
from leagues.tournaments import controls
from leagues.tournaments.models import Message, Tournament
from leagues.tournaments.queries import entrant_of, log_of
from tests.games.tables.builders import act, client_for, guest, member
from tests.games.tables.pages import cards_in, table_page, told, words_in
from tests.leagues.seasons.builders import league_of, person
from tests.leagues.tournaments.builders import (
    enter_pair,
    game_of,
    hosted,
    playing,
    podium,
    start,
    started,
    table_of_team,
    team,
    tick,
    win,
)

pytestmark = pytest.mark.django_db


class Desk:
    """Someone's browser, at a tournament's controls."""

    def __init__(self, tournament, player=None):
        self.tournament, self.client = tournament, client_for(player or tournament.host)
        self.home = reverse("tournament-host", args=[tournament.pk])

    def url(self, *step):
        return reverse("tournament-host-step", args=[self.tournament.pk, *step])

    def page(self, **query):
        return words_in(self.client.get(self.home, query).text)

    def form(self, *step):
        return fields_in(self.client.get(self.url(*step)))

    def send(self, step, data):
        response = self.client.post(self.url(*step), data)
        self.tournament.refresh_from_db()
        return response

    def do(self, *step, **typed):
        return self.send(step, self.form(*step) | {name.replace("_", "-"): value for name, value in typed.items()})


def fields_in(response):
    """What the page's form would send as it stands."""
    inputs = re.findall(r"<input [^>]*>", response.text.partition("<main")[2])
    sent = [dict(re.findall(r'(\w+)="([^"]*)"', it)) for it in inputs if 'type="radio"' not in it or " checked" in it]
    return {it["name"]: unescape(it.get("value", "")) for it in sent}


def logged(tournament):
    return [line.text for line in log_of(tournament)]


def tomorrow(pairs=0, **settings):
    tournament = hosted(starts_at=timezone.now() + timedelta(days=1), **settings)
    for number in range(1, pairs + 1):
        enter_pair(tournament, team=f"T{number}")
    return tournament


def seeds_shown(desk):
    return re.findall(r'<label for="id_seed-\d+">([^<]*)', desk.client.get(desk.url("seeds")).text)


@pytest.mark.parametrize(
    ("visitor", "status"),
    [("host", 200), ("staff", 200), ("organiser", 200), ("entrant", 403), ("outsider", 403), ("guest", 302)],
)
def test_only_the_host_the_staff_and_the_leagues_organisers_have_the_controls(visitor, status):
    people = {name: person() for name in ("host", "organiser", "entrant", "outsider")}
    people |= {"staff": person(is_staff=True), "guest": guest()}
    tournament = hosted("swiss", people["host"])
    Tournament.objects.update(league=league_of(people["organiser"]))
    entry = enter_pair(tournament, people["entrant"], people["guest"])
    enter_pair(tournament), enter_pair(tournament)
    desk = Desk(tournament, people[visitor])

    def check(*step, expected=status, **typed):
        before = len(logged(tournament))
        assert desk.client.get(desk.url(*step)).status_code == expected, step
        assert desk.send(step, typed).status_code == (403 if expected == 403 else 302), step
        assert len(logged(tournament)) - before == (expected == 200), step

    assert desk.client.get(desk.home).status_code == status
    check("seeds"), check("start")
    game = start(tournament).games.exclude(table=None).get()
    check("pause"), check("resume"), check("time", minutes=5)
    check("swap", entry.entrants.first().pk, who="bot")
    check("result", game.pk, winner=0)
    check("remove", entry.pk)
    for name in "hide", "show":
        check(name, expected={"staff": 200, "guest": 302}.get(visitor, 403))
    check("cancel")


def test_anyone_reads_the_log_until_the_staff_hide_the_tournament():
    tournament = started(pairs=2)
    entrant, url = team(tournament, "T1").players[0], reverse("tournament-log", args=[tournament.pk])
    Desk(tournament).do("remove", team(tournament, "T2").pk, reason="<b>Rude</b>")
    page = client_for().get(url).text
    assert "<b>Rude" not in page
    assert f"Removed T2. <b>Rude</b> {tournament.host.name}" in words_in(page)

    Desk(tournament, person(is_staff=True)).do("hide")
    assert [client_for(who).get(url).status_code for who in (None, person(), entrant)] == [404, 404, 200]
    assert Desk(tournament, person()).client.get(Desk(tournament).home).status_code == 404


def test_a_long_log_is_paged():
    tournament = tomorrow()
    for _ in range(60):
        controls.add_time(tournament.host, tournament, 1)
    url = reverse("tournament-log", args=[tournament.pk])
    assert "Created Friday Night." not in client_for().get(url).text
    assert "Created Friday Night." in client_for().get(url, {"page": 99}).text


def test_time_is_added_once_for_each_showing_of_the_form():
    desk = Desk(started(pairs=2))
    form = fields_in(desk.client.get(desk.home))
    desk.send(["time"], form)
    assert "done already" in told(desk.send(["time"], form))
    assert logged(desk.tournament).count("Added 5 minutes.") == 1
    desk.do("time")
    assert logged(desk.tournament).count("Added 5 minutes.") == 2


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite's test database takes one writer")
def test_two_presses_in_the_same_instant_add_time_once(queue):
    tournament = tomorrow()
    desks, together = [Desk(tournament), Desk(tournament)], Barrier(2)
    form = desks[0].form("time")

    def press(desk):
        together.wait()
        try:
            return desk.client.post(desk.url("time"), form).status_code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(press, desks)) == [302, 302]
    assert logged(tournament).count("Added 5 minutes.") == 1


def test_a_double_click_on_start_does_not_skip_the_check_in():
    desk = Desk(tomorrow(2))
    form = desk.form("start")
    assert [desk.send(["start"], form).status_code for _ in range(2)] == [302, 302]
    assert tick(desk.tournament).is_checking_in
    assert "Checked in: 0 of 4." in desk.client.get(desk.url("start")).text
    assert "Too few have checked in" in desk.do("start").text


def test_the_page_offers_to_resume_what_is_paused():
    desk = Desk(started(pairs=2))
    desk.do("pause")
    assert desk.tournament.is_paused
    assert desk.url("resume") in desk.client.get(desk.home).text
    desk.do("resume")
    assert not desk.tournament.is_paused


def test_those_given_a_seed_move_to_it_and_the_rest_keep_their_order():
    tournament = hosted()
    ids = [enter_pair(tournament, team=f"T{number}").pk for number in range(1, 5)]
    desk = Desk(tournament)
    desk.do("seeds", **{f"seed_{ids[3]}": 1, f"seed_{ids[0]}": 3})
    assert seeds_shown(desk) == ["T4", "T2", "T1", "T3"]
    assert playing(start(tournament)) == ["T4 T3", "T2 T1"]
    assert told(desk.client.get(desk.url("seeds"))) == "The draw has been made."


@pytest.mark.parametrize(("seed", "why"), [("2", "You gave seed 2 to T1 too."), ("4", "A seed is from 1 to 3.")])
def test_a_seed_that_cannot_be_is_refused_and_the_numbers_stay(seed, why):
    desk = Desk(tomorrow(3))
    typed = {f"seed-{team(desk.tournament, name).pk}": value for name, value in (("T1", "2"), ("T3", seed))}
    response = desk.do("seeds", **typed)
    assert why in response.text
    assert typed.items() <= fields_in(response).items()
    assert seeds_shown(desk) == ["T1", "T2", "T3"]


def test_a_place_goes_to_a_member_a_guest_who_spoke_or_a_bot():
    tournament, mia, speaker = started(pairs=2), member(), guest("Speaker")
    guest("Silent")
    desk, places = Desk(tournament), list(tournament.entrants.all())
    for player in speaker, speaker, places[3].player:
        Message.objects.create(tournament=tournament, player=player, text="I can play")
    assert re.findall(r"(\w+) \(guest", desk.client.get(desk.url("swap", places[0].pk)).text) == ["Speaker"]

    desk.do("swap", places[0].pk, username="@mia")
    desk.do("swap", places[1].pk, who=f"guest-{speaker.pk}")
    desk.do("swap", places[2].pk, who="bot")
    assert [place.player for place in tournament.entrants.all()] == [mia, speaker, None, places[3].player]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"username": "Nobody"}, "There is no member called Nobody."),
        ({"username": ""}, "Enter the username"),
        ({"username": "Mia"}, "Mia is in this tournament already."),
        ({"username": "Mia", "who": "bot"}, "Clear this"),
    ],
)
def test_a_swap_that_is_refused_keeps_what_was_typed(typed, why):
    tournament = hosted()
    place = enter_pair(tournament).entrants.first()
    enter_pair(tournament, member())
    response = Desk(start(tournament)).do("swap", place.pk, reason="Had to go", **typed)
    assert why in response.text
    assert (typed | {"reason": "Had to go"}).items() <= fields_in(response).items()
    assert entrant_of(tournament, place.player) == place


def test_a_guest_who_has_not_spoken_cannot_be_picked():
    tournament, stranger = started(pairs=2), guest()
    response = Desk(tournament).do("swap", tournament.entrants.first().pk, who=f"guest-{stranger.pk}")
    assert "Choose another." in response.text
    assert entrant_of(tournament, stranger) is None


@pytest.mark.parametrize(
    ("format_", "typed", "why"),
    [
        ("single", {"winner": "0", "points-0": "100", "points-1": "300"}, "The winner must have the higher score."),
        ("single", {"winner": "1", "points-0": "0"}, "Enter both scores, or neither."),
        ("swiss", {"winner": "tie", "points-0": "1", "points-1": "2"}, "In a tie the scores must be equal."),
        ("single", {"points-0": "5", "points-1": "2"}, "This field is required."),
    ],
)
def test_scores_must_agree_with_the_winner(format_, typed, why):
    tournament = started(format_, 2)
    response = Desk(tournament).do("result", game_of(tournament, "T1").pk, **typed)
    assert why in response.text
    assert typed.items() <= fields_in(response).items()
    assert playing(tournament) == ["T1 T2"]


def test_a_game_in_play_is_decided_and_can_be_corrected_after_the_end():
    desk = Desk(tournament := started(pairs=2))
    game = game_of(tournament, "T1")
    desk.do("result", game.pk, winner=1, points_0=-40, points_1=0)
    assert podium(tick(tournament)) == ["T2", "T1"]
    assert "T1 vs. T2 Round 1: T2 won, 0 to −40 (decided by the host)." in desk.page()
    desk.do("result", game.pk, winner=0)
    assert podium(tournament) == ["T1", "T2"]


def test_a_correction_says_what_it_undoes_and_again_if_that_has_changed():
    desk = Desk(tournament := started(pairs=8))
    step = "result", game_of(tournament, "T1").pk
    win(tournament, "T1", "T2", "T3", "T4")

    asked = desk.do(*step, winner=1, reason="A renege")
    assert "T1 vs. T4 Round 2: in play." in words_in(asked.text)
    assert sorted(playing(tick(tournament))) == ["T1 T4", "T2 T3"]

    win(tournament, "T1", "T2")
    again = desk.send(step, fields_in(asked))
    assert "have changed" in again.text
    assert re.search(r"T1 vs. T4 Round 2: T1 won.* T1 vs. T2 Round 3: in play.", words_in(again.text))
    assert playing(tick(tournament)) == ["T1 T2"]

    assert [desk.send(step, fields_in(again)).status_code for _ in range(2)] == [302, 302]
    assert playing(tick(tournament)) == ["T8 T4"]
    assert [line.reason for line in log_of(tournament) if line.text.startswith("Ruled")] == ["A renege"]


@pytest.mark.parametrize(("extent", "left"), [("one", 1), ("series", 0)])
def test_cancelling_is_of_one_or_of_the_series(extent, left):
    desk = Desk(tomorrow(repeat=7))
    desk.do("cancel", extent=extent)
    assert desk.tournament.status == "cancelled"
    assert Tournament.objects.filter(status="open").count() == left
    assert "Cancel the tournament" not in desk.page()


def test_a_step_about_another_tournaments_entry_or_about_nothing_is_not_found():
    desk, other = Desk(started(pairs=2)), started(pairs=2)
    theirs = {"remove": other.entries, "swap": other.entrants, "result": other.games}
    steps = [*((name, rows.first().pk) for name, rows in theirs.items()), ("remove", 10**30), ("result",), ("deal",)]
    for step in steps:
        assert desk.send(step, {"winner": 0, "who": "bot"}).status_code in (302, 404), step
        assert desk.client.get(desk.url(*step)).status_code == 404, step
    assert playing(other) == playing(desk.tournament) == ["T1 T2"]
    assert logged(other)[0] == logged(desk.tournament)[0] == "The draw was made."


def test_a_name_finds_a_pair_and_its_games_and_more_pairs_take_no_more_queries():
    counts = []
    for pairs in 2, 10:
        desk = Desk(started("swiss", pairs))
        desk.page()
        with CaptureQueriesContext(connection) as queries:
            desk.page()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    page = desk.page(name=team(desk.tournament, "T3").players[0].name.lower())
    assert set(re.findall(r"\bT\d+", page)) == {"T3", "T8"}


@pytest.mark.parametrize("is_staff", [False, True])
def test_a_host_who_plays_is_sent_no_other_seats_card(sockets, is_staff):
    host = member(is_staff=is_staff)
    tournament = hosted(host=host)
    enter_pair(tournament, host, team="T1")
    for number in 2, 3, 4:
        enter_pair(tournament, team=f"T{number}")
    start(tournament)
    own, other = (act(table_of_team(tournament, name), "0 look, 1 look, 2 look, 3 look") for name in ("T1", "T2"))
    desk, hand = Desk(tournament), set(own.game.hand.held[own.seat_of(host.pk)])

    links = set(re.findall(r'href="(/tournaments/[^"]*)"', desk.client.get(desk.home).text))
    assert len(links) > 15
    for url in desk.home, *links:
        assert cards_in(desk.client.get(url).text) == set(), url
    assert cards_in(table_page(desk.client, own)) == hand
    watching = sockets.at(other, host)
    assert cards_in(table_page(desk.client, other) + watching.html) == set()

    # Nor by giving up their own seat, and taking an opponent's.
    desk.do("swap", entrant_of(tournament, host).pk, who="bot")
    desk.do("swap", team(tournament, "T4").entrants.first().pk, username=host.username)
    assert entrant_of(tournament, host).entry.name == "T4"
    assert load(own.id).game.hand.held == own.game.hand.held
    assert cards_in(table_page(desk.client, own) + sockets.at(own, host).html) == set()
