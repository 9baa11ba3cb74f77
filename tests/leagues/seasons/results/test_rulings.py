"""Disputes, undoing, and corrections after the season."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.pairing.states import State
from leagues.seasons import setup
from leagues.seasons.entries import entering
from leagues.seasons.models import Fixture
from leagues.seasons.queries import published_fixtures
from leagues.seasons.results import recording
from leagues.seasons.results.exports import results_csv
from leagues.seasons.schedule import arranging
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import (
    attempt,
    button,
    errors_in,
    form_in,
    fresh,
    notices,
    page,
    step_url,
    submit,
    words,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def reported():
    fixture = a.unplayed(a.running(4))[0]
    recording.report(a.players_at(fixture)[0], fixture, [500, 300])
    return fixture


def test_a_dispute_waits_for_the_organiser_through_a_no_show_claim_and_a_withdrawal(reported):
    winner, loser, _, losers_partner = a.players_at(reported)
    recording.dispute(loser, reported, "We won")
    Fixture.objects.update(agreed_at=timezone.now() - timedelta(minutes=20))
    for player in loser, losers_partner:
        arranging.check_in(player, reported)
    assert button(loser, "no-show", reported) is None
    assert "waits for an organizer" in errors_in(attempt(loser, "no-show", reported))

    recording.report(winner, reported, [500, 300])
    entering.withdraw(winner, reported.side_entries()[0][0], "Fed up")
    assert fresh(reported).state is State.REPORTED
    assert len(notices(loser, "is out of")) == len(notices(a.organiser_of(reported), "is out of")) == 1


def test_undoing_a_ruling_brings_a_confirmed_result_back_however_often_either_is_pressed(reported):
    organiser = a.organiser_of(reported)
    recording.confirm(a.players_at(reported)[1], reported, [500, 300])
    a.rule(reported, [100, 400]), a.rule(reported, [100, 400])
    url = re.search(r'href="([^"]+/restore/[^"]+)"', page(organiser, reported.get_absolute_url()))[1]
    assert re.search(r"It goes back to .* 500, .* 300", page(organiser, url))
    first, second = (submit(organiser, url, reason="A slip") for _ in range(2))  # as after Back

    assert (first.status_code, "has changed since you looked" in errors_in(second)) == (302, True)
    assert (fresh(reported).points, fresh(reported).winner) == ([500, 300], 0)
    (told,) = notices(a.players_at(reported)[0], "Undone, and back to")
    assert told.endswith(" 300.")


def test_a_dispute_is_of_the_score_that_was_shown(reported):
    reporter, opponent, *_ = a.players_at(reported)
    form = form_in(page(opponent, url := step_url("dispute", reported))) | {"reason": "We won"}
    recording.report(reporter, reported, [300, 500])
    assert "entered again since you looked" in errors_in(client_for(opponent).post(url, form))


@pytest.mark.parametrize(("format", "entries"), [("round-robin", 2), ("round-robin", 4), ("swiss", 4)])
def test_undoing_the_ruling_that_closed_a_round_opens_it_again(format, entries):
    season = a.running(entries, format)
    *others, last = a.unplayed(season)
    for fixture in others:
        a.rule(fixture)
    before = season.rounds.count(), fresh(season).status
    a.rule(last)
    assert fresh(last.round).status == "closed"

    recording.restore(a.organiser_of(season), last, "A slip")
    assert (fresh(last).state, fresh(last.round).status) == (State.DUE, "open")
    assert (season.rounds.count(), fresh(season).status) == before
    assert not season.entries.filter(is_champion=True)
    assert a.finish(season).entries.filter(is_champion=True).count() == 1


def test_no_undo_is_offered_once_the_next_round_rests_on_the_result():
    season = a.running(4, "swiss")
    fixtures = [a.rule(fixture) for fixture in a.unplayed(season)]
    assert "Undo" in words(a.organiser_of(season), fixtures[0])
    a.publish(season)
    assert "Undo" not in words(a.organiser_of(season), fixtures[0])


def test_a_corrected_final_tells_everyone_of_the_new_champion():
    season = a.finish(a.running(4, knockout=2))
    final = published_fixtures().get(round__is_knockout=True)
    a.rule(final, [510, 300])
    assert not season.league.log.filter(text__contains="champions are now")

    a.rule(final, [300, 500])
    (champion,) = final.side_entries()[1]
    assert season.entries.get(is_champion=True) == champion
    assert season.league.log.first().text.endswith(f"The champions are now: {champion}.")
    assert {len(notices(member.player, f"are now: {champion}")) for member in season.members.all()} == {1}


@pytest.mark.parametrize("next_has_started", [False, True])
def test_a_correction_looks_at_promotion_again(next_has_started):
    season = a.finish(a.running(4, divisions=("Top", "Lower"), movers=1))
    organiser, today = a.organiser_of(season), season.today()
    promoted, runner_up = (row.entry for row in a.rows_of(season, 2))
    relegated = a.rows_of(season, 1)[1].entry
    assert all(f in words(None, season) for f in (f"{promoted} Promotion", f"{relegated} Relegation"))
    following = setup.next_season(organiser, season, "Summer", today, today + timedelta(30))
    if next_has_started:
        a.start(following)

    game = published_fixtures().get(round__season=season, division__level=2)
    a.rule(game, game.points[::-1])
    assert f"{runner_up} Promotion" in words(None, season)
    in_the_top = {entry.name for entry in following.entries.filter(division__level=1)}
    assert (promoted.name in in_the_top, runner_up.name in in_the_top) == (next_has_started, not next_has_started)
    assert len(notices(organiser, "for an organizer to act")) == 2 * next_has_started
    for entry, division in (promoted, "Lower"), (runner_up, "Top"):
        (told,) = notices(entry.members.first().player, "After a changed result")
        assert division in told


def test_a_withdrawal_is_a_forfeit_that_is_logged_told_and_named():
    season = a.running(4)
    fixture = a.unplayed(season)[0]
    (gone,), opponent = fixture.side_entries()[0], a.players_at(fixture)[1]
    entering.withdraw(a.organiser_of(season), gone, "Moved away")

    assert notices(opponent, "forfeited") == [f"Tuesday League: {fixture}: forfeited by {gone}. They have withdrawn."]
    assert season.league.log.get(url=fixture.get_absolute_url()).text == f"Round 1: {fixture}: forfeited by {gone}."
    assert f"forfeited by {gone}" in words_in(page(None, fixture.round.get_absolute_url()))
    header, forfeited, unplayed = results_csv(season).decode().splitlines()
    assert [line.rsplit(",", 1)[1] for line in (header, forfeited, unplayed)] == ['"forfeited_by"', f'"{gone}"', '""']
