"""The host's form."""

import re
from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from games.engine import PRESETS
from leagues.tournaments.models import Tournament
from leagues.tournaments.pages.creating_form import TournamentForm
from leagues.tournaments.queries import people_in
from tests.leagues.seasons.builders import league_of, person
from tests.leagues.tournaments.builders import hosted

pytestmark = pytest.mark.usefixtures("db", "queue")
NEW = "/tournaments/new/"
SOON = timezone.localdate() + timedelta(days=30)


@pytest.fixture
def host(client):
    client.force_login(host := person("Hana"))
    return host


def send(client, address=NEW, **changes):
    """The form as the page fills it in, but for the changes."""
    shown = {field.name: field.value() for field in client.get(address).context["form"]} | changes
    return client.post(NEW, {name: value for name, value in shown.items() if value is not None and value is not False})


def test_one_press_makes_a_knockout_that_starts_now_with_the_host_in_it(client, host):
    response = send(client)
    made = Tournament.objects.get()
    assert response.url == made.get_absolute_url()
    assert (made.format, made.size, made.starts_when_full) == ("single", 8, True)
    assert made.game_rules == PRESETS["tournament"]
    assert list(people_in(made)) == [host]


def test_a_host_need_not_play(client, host):
    send(client, playing=False)
    assert not people_in(Tournament.objects.get()).exists()


@pytest.mark.parametrize("choices", [{}, {"when": "later", "starts_at": f"{SOON}T23:59"}, {"save_as": "Ours"}])
def test_the_same_form_twice_makes_one_and_another_form_another(client, host, choices):
    assert send(client, **choices).url == send(client, **choices).url != send(client, size=4, **choices).url
    assert Tournament.objects.count() == 2


def test_a_later_start_is_read_in_its_zone(client, host):
    send(client, when="later", starts_at=f"{SOON}T19:30", time_zone="Asia/Kolkata", repeat=7)
    made = Tournament.objects.get()
    assert (made.starts_at, made.repeat) == (datetime.combine(SOON, time(14), UTC), 7)


@pytest.mark.parametrize(
    ("format_", "kept"), [("single", (20, 0, True)), ("swiss", (20, 5, False)), ("arena", (90, 0, False))]
)
def test_what_the_page_hides_is_left_out(client, host, format_, kept):
    send(client, format=format_, minutes=20, arena_minutes=90, rounds=5, third_place=True, starts_at="junk")
    assert Tournament.objects.values_list("minutes", "rounds", "third_place").get() == kept


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"when": "later"}, "Choose a date and a time"),
        ({"when": "later", "starts_at": "2020-01-01T10:00"}, "already passed in UTC"),
        ({"when": "later", "starts_at": "2030-03-10T02:30", "time_zone": "America/Chicago"}, "clocks go forward"),
        ({"when": "later", "starts_at": "2190-01-01T10:00"}, "within a year"),
        ({"size": 129}, "less than or equal to 128"),
        ({"players": 6}, "four players in pairs"),
        ({"repeat": 1}, "valid choice"),
        ({"league": "not\0mine"}, "errorlist"),
    ],
)
def test_a_refusal_says_why_and_keeps_what_was_typed(client, host, choices, why):
    page = send(client, name="Ours <b>", **choices).text
    assert why in page
    assert 'value="Ours &lt;b&gt;"' in page
    assert not Tournament.objects.exists()


def test_a_host_over_the_limit_is_told_on_the_form(client, host):
    for _ in range(3):
        hosted(host=host)
    page = send(client, name="Fourth").text
    assert "hosting 3 tournaments already" in page
    assert 'value="Fourth"' in page


def test_a_leagues_link_chooses_it_and_its_organizer_may_rate(client, host):
    assert 'name="rated"' not in client.get(NEW).text
    league = league_of(host)
    assert len({send(client, f"{NEW}?league={league.slug}", rated=True).url for _ in range(2)}) == 1
    assert Tournament.objects.values_list("league", "admission", "rated").get() == (league.pk, "league", True)


def test_a_private_league_is_not_offered_to_an_outsider(client, host):
    league = league_of(name="Secret Club", is_public=False)
    assert "Secret Club" not in client.get(NEW, {"league": league.slug}).text
    assert "members can host" in send(client, league=league.slug).text


def test_staff_may_repeat_daily_and_make_nothing_if_they_cannot_play_as_asked(client):
    client.force_login(person(is_staff=True))
    address = f"{NEW}?league={league_of().slug}"
    assert "is for the members of" in send(client, address, repeat=1).text
    assert not Tournament.objects.exists()
    send(client, address, repeat=1, playing=False)
    assert Tournament.objects.get().repeat == 1


def test_only_games_for_two_pairs_are_offered(client, host):
    offered = re.findall(r'name="preset" value="([^"]+)"', client.get(NEW).text)
    assert offered[0] == "tournament"
    assert set(offered) == {name for name, rules in PRESETS.items() if (rules.players, rules.team_size) == (4, 2)}


@pytest.mark.parametrize(
    ("typed", "estimate"),
    [
        ({}, "With 16 players it takes about 55 minutes."),
        ({"format": "round-robin", "size": "6"}, "With 12 players it takes about 1 hour 30 minutes."),
        ({"max_hands": "2"}, "With 16 players it takes about 20 minutes."),
        ({"format": "arena", "arena_minutes": "120"}, "It lasts 2 hours."),
        ({"size": "many"}, ""),
    ],
)
def test_the_estimate_follows_the_choices(host, typed, estimate):
    assert TournamentForm(host=host, typed=typed).estimate() == estimate


def test_a_visitor_is_asked_to_register_and_brought_back(client):
    assert "/accounts/signup/?next=/tournaments/new/%3Fleague%3Dours" in client.get(NEW, {"league": "ours"}).text
    assert client.post(NEW).status_code == 403
