"""What players do about a fixture, and who else cannot."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from games.tables.models import Table
from leagues.seasons.models import Fixture
from leagues.seasons.pages.steps import PLAYER_STEPS
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging
from tests.games.tables.builders import client_for
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import (
    attempt,
    button,
    errors_in,
    everything,
    fresh,
    notices,
    page,
    press,
    step_url,
    take,
    words,
)

pytestmark = pytest.mark.django_db
SCORE = {"points_0": 512, "points_1": 340}


@pytest.fixture
def fixture():
    return a.unplayed(a.running(4))[0]


def agree(fixture):
    start = (timezone.now() + timedelta(days=1)).replace(second=0, microsecond=0)
    home, away, *_ = a.players_at(fixture)
    arranging.propose(home, fixture, start)
    arranging.accept_time(away, fixture, start)
    return start


def after(start, minutes):
    return time_machine.travel(start + timedelta(minutes=minutes), tick=False)


def test_no_step_on_a_fixture_is_open_to_those_who_are_not_playing_in_it(fixture):
    home, start = a.players_at(fixture)[0], agree(fixture)
    arranging.propose(home, fixture, start)
    recording.report(home, fixture, [512, 340])
    sent = SCORE | {"when": f"{start:%Y-%m-%dT%H:%M}", "zone": "UTC", "moment": start.isoformat(), "reason": "Because"}
    outsiders = a.players_at(a.unplayed(fixture.season)[1])[0], a.organiser_of(fixture), a.person()
    before = everything()
    for client in map(client_for, outsiders):
        for name in (name for name, step in PLAYER_STEPS.items() if step.model is Fixture):
            assert client.post(step_url(name, fixture), sent).status_code == 403, name
    assert everything() == before


def test_only_its_own_players_withdraw_an_entry(fixture):
    (entry,), (home, away, *_) = fixture.side_entries()[0], a.players_at(fixture)
    for other in away, a.person():
        assert attempt(other, "withdraw", entry, reason="Moving away").status_code == 403
    take(home, "withdraw", entry, reason="Moving away")
    assert fresh(fixture).outcome == "forfeit"
    assert fixture.league.log.get(reason="Moving away").actor == home


def test_only_a_seasons_players_open_a_table_for_open_play():
    season = a.running(4, "open")
    assert attempt(a.person(), "open-table", season).status_code == 403
    press(season.members.first().player, "open-table", season)
    assert Table.objects.get().get_absolute_url() in page(season.members.last().player, season.get_absolute_url())


def test_the_table_opens_once_when_the_last_player_checks_in(fixture):
    *early, last = players = a.players_at(fixture)
    for player in early:
        press(player, "check-in", fixture)
    assert not Table.objects.exists()
    press(last, "check-in", fixture)
    take(last, "check-in", fixture)

    table = Table.objects.get()
    assert [seat.player for seat in table.seats.order_by("number")] == players
    waiting = client_for(early[0]).get(f"{fixture.get_absolute_url()}?live", headers={"HX-Request": "true"})
    assert waiting["HX-Redirect"] == reverse("table", args=[table.pk])
    page(last, waiting["HX-Redirect"])


def test_a_check_in_lapses_after_half_an_hour(fixture):
    first, *others = a.players_at(fixture)
    press(first, "check-in", fixture)
    with after(timezone.now(), 31):
        for player in others:
            press(player, "check-in", fixture)
        assert not Table.objects.exists()
        press(first, "check-in", fixture)
    assert Table.objects.exists()


def test_a_pair_that_came_can_claim_a_no_show_after_a_quarter_of_an_hour(fixture):
    (home, away, partner, _), start = a.players_at(fixture), agree(fixture)
    with after(start, 14):
        for player in home, partner, away:
            press(player, "check-in", fixture)
        assert "from 15 minutes" in errors_in(attempt(home, "no-show", fixture))
    with after(start, 121):
        assert button(home, "no-show", fixture) is None
    with after(start, 15):
        assert "from 15 minutes" in errors_in(attempt(away, "no-show", fixture))  # their own partner is missing
        press(home, "no-show", fixture)
    assert [place.forfeited for place in fresh(fixture).places.all()] == [False, True, False, True]
    assert fixture.league.log.get(reason__startswith="No-show").actor == home


def test_a_game_lost_with_real_cards_cannot_be_claimed_as_a_no_show(fixture):
    (home, away, _, partner), start = a.players_at(fixture), agree(fixture)
    with after(start, 60):
        take(home, "report", fixture, **SCORE)
        press(away, "check-in", fixture)
        press(partner, "check-in", fixture)
        assert "waits to be confirmed" in errors_in(attempt(away, "no-show", fixture))


def test_a_substitute_takes_the_seat_and_the_member_loses_it(fixture):
    place, stand_in = fixture.places.first(), a.person()
    take(a.organiser_of(fixture), "substitute", fixture, place=place.pk, player=stand_in.username, reason="Ill")
    assert attempt(place.member.player, "check-in", fixture).status_code == 403
    assert f"{stand_in} for {place.member}" in words(stand_in, fixture)
    assert a.seat(fresh(fixture)).seats[0].person.id == stand_in.pk


def test_nobody_sits_at_two_tables_of_a_duplicate_round():
    one, other = a.unplayed(a.running(4, duplicate_hands=2))
    typed = {"place": one.places.first().pk, "player": a.players_at(other)[0].username, "reason": "Ill"}
    assert "already has a seat" in errors_in(attempt(a.organiser_of(one), "substitute", one, **typed))


def test_an_entered_result_counts_once_the_other_side_confirms_it(fixture):
    home, away, partner, _ = a.players_at(fixture)
    take(home, "report", fixture, **SCORE)
    assert attempt(partner, "confirm", fixture).status_code == 403
    assert fresh(fixture).is_pending
    press(away, "confirm", fixture)
    assert (fresh(fixture).points, fresh(fixture).winner) == ([512, 340], 0)


def test_a_result_that_was_changed_after_the_page_was_drawn_is_not_confirmed(fixture):
    home, away, *_ = a.players_at(fixture)
    take(home, "report", fixture, **SCORE)
    stale = button(away, "confirm", fixture)
    take(home, "report", fixture, points_0=900)
    assert "entered again" in errors_in(client_for(away).post(step_url("confirm", fixture), stale))


def test_a_disputed_result_is_dropped_and_the_organiser_is_told(fixture):
    home, away, partner, _ = a.players_at(fixture)
    take(home, "report", fixture, **SCORE)
    assert attempt(partner, "dispute", fixture, reason="We won").status_code == 403
    take(away, "dispute", fixture, reason="We won")
    assert (fresh(fixture).reported, fixture.league.log.get(reason="We won").actor) == (None, away)
    assert notices(a.organiser_of(fixture), "disputed")
