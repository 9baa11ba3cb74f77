"""Stopping a season short, and rounds that stay open so that a ruling can be undone."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.live.refusals import NotFound, Refused
from games.tables.models import Table
from leagues.ratings.web.profiles import finished_tables
from leagues.seasons import nightly, stopping
from leagues.seasons.models import Fixture
from leagues.seasons.results import no_shows, recording
from leagues.seasons.schedule import arranging, rounds
from tests.games.tables.builders import play_to_end
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import fresh, notices, page

pytestmark = pytest.mark.django_db


def champions(season):
    return list(season.entries.filter(is_champion=True))


def test_a_season_with_only_byes_goes_back_to_entries_and_starts_again():
    season = a.running(3, "swiss")
    organiser, (fixture,) = a.organiser_of(season), a.unplayed(season)
    player = a.players_at(fixture)[0]
    arranging.check_in(player, fixture)
    stopping.back_to_entries(organiser, season, "Wrong rules")
    assert notices(player, "pairings are canceled")
    page(organiser, season.league.log.get(text__startswith="Checked in").url)
    a.enter(season)
    a.publish(a.start(season))
    assert [fixture.round.number for fixture in a.unplayed(season)] == [1, 1]


@pytest.mark.parametrize("begin", [a.seat, a.rule, lambda game: recording.report(a.players_at(game)[0], game, [5, 3])])
def test_a_season_with_any_play_neither_goes_back_nor_is_deleted(begin):
    season = a.running(4)
    begin(a.unplayed(season)[0])
    with pytest.raises(Refused, match="cannot go back"):
        stopping.back_to_entries(a.organiser_of(season), season, "Wrong rules")
    with pytest.raises(Refused, match="only while it is taking entries"):
        stopping.delete_season(a.organiser_of(season), season, "Wrong rules")


def test_a_deleted_season_leaves_no_dead_links_and_cannot_be_started():
    season = a.season_of(2)
    stopping.delete_season(a.organiser_of(season), season, "Made twice")
    assert {line.url for line in season.league.log.all()} == {season.league.get_absolute_url()}
    with pytest.raises(NotFound):
        a.start(season)


def test_ending_a_season_waits_for_a_live_game_then_counts_it_and_voids_the_rest():
    season = a.running(4, duplicate_hands=1)
    organiser, (played, left) = a.organiser_of(season), a.unplayed(season)
    table = a.seat(played)
    with pytest.raises(Refused, match="still being played"):
        stopping.end_season(organiser, season, "The club closed")
    play_to_end(table)
    stopping.end_season(organiser, season, "The club closed")
    assert (fresh(played).outcome, fresh(left).outcome) == ("played", "void")
    assert [round_.status for round_ in season.rounds.all()] == ["closed"]
    assert not Table.objects.get().secrets_held
    assert champions(season) == [a.rows_of(season)[0].entry]


def test_a_knockout_cut_short_goes_to_the_best_seed_left():
    season = a.running(4, "swiss", round_count=1, knockout=4)
    for fixture in a.unplayed(season):
        a.rule(fixture)
    a.publish(season)
    a.rule(a.unplayed(season)[0], [100, 500])  # the top seed is out
    stopping.end_season(a.organiser_of(season), season, "Out of time")
    assert [entry.seed for entry in champions(season)] == [2]


def test_a_no_show_on_the_last_fixture_can_be_undone():
    (fixture,), start = a.unplayed(a.running(2)), timezone.now()
    Fixture.objects.update(agreed_at=start)
    with time_machine.travel(start + timedelta(minutes=20)):
        for player in a.players_at(fixture)[::2]:
            arranging.check_in(player, fixture)
        no_shows.claim_no_show(player, fixture)
    recording.restore(a.organiser_of(fixture), fixture, "They had phoned")
    assert fresh(fixture).is_pending


def test_a_duplicate_ruling_leaves_the_round_open_and_its_scores_off_profiles_until_the_night():
    season = a.running(4, duplicate_hands=1)
    organiser, (played, last) = a.organiser_of(season), a.unplayed(season)
    a.play(played)
    recording.void(organiser, last, "A slip")
    recording.restore(organiser, last, "Undone")
    recording.forfeit(organiser, last, last.side_entries()[0], "Did not come")
    assert not finished_tables(a.players_at(played)[0])
    nightly.keep_up(season)
    assert finished_tables(a.players_at(played)[0])
    with pytest.raises(Refused, match="only be forfeited or void"):
        recording.restore(organiser, last, "Too late")


def test_duplicate_does_not_start_with_one_table():
    season = a.season_of(3, duplicate_hands=2)
    with pytest.raises(Refused, match="at least 4 entries"):
        rounds.start_season(a.organiser_of(season), season)
