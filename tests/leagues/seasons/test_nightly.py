from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from django.db import connection

from games.players.models import Notice
from leagues.ratings.models import Board, Pool
from leagues.seasons import nightly
from leagues.seasons.models import Fixture, LogEntry, Season, Snapshot
from spadesite.nightly import run_if_due
from tests.leagues.seasons.builders import finish, organiser_of, players_at, rule, running, season_of, start, unplayed


@pytest.fixture(autouse=True)
def night(db, time_machine):
    """Runs the job, some days on."""
    time_machine.move_to(datetime(2027, 3, 1, 3, tzinfo=UTC), tick=False)

    def run(days=1, **options):
        time_machine.shift(timedelta(days))
        return list(nightly.run(**options))

    return run


def lengths(season):
    return [(round_.play_by - round_.opens_on).days + 1 for round_ in season.rounds.all()]


def test_snapshots_are_dated_and_show_movement_and_form(night):
    season = running(2, "double-round-robin")
    first, second = season.entries.all()
    night(0)
    rule(unplayed(season)[0], [100, 500])
    night()
    night(0)
    latest, earliest = Snapshot.objects.all()
    assert (earliest.date, latest.date) == (date(2027, 3, 1), date(2027, 3, 2))
    assert [(row["entry"], row["movement"]) for row in earliest.rows] == [(first.pk, 0), (second.pk, 0)]
    assert latest.rows == [
        {"entry": second.pk, "rank": 1, "movement": 1, "form": "W"},
        {"entry": first.pk, "rank": 2, "movement": -1, "form": "L"},
    ]


def test_the_day_after_a_rounds_last_flags_what_is_late_and_opens_the_next_and_a_second_run_adds_nothing(night):
    season = running(4, days=21)
    played, late = unplayed(season)
    rule(played)
    night(6)
    assert not Fixture.objects.filter(is_overdue=True).exists()
    assert [round_.status for round_ in season.rounds.all()] == ["open", "draft", "draft"]

    night()
    assert list(Fixture.objects.filter(is_overdue=True)) == [late]
    assert [round_.status for round_ in season.rounds.all()] == ["open", "open", "draft"]
    told = {notice.player for notice in Notice.objects.filter(text__icontains="overdue")}
    assert told == {*players_at(late), organiser_of(season)}

    counts = [model.objects.count() for model in (Notice, LogEntry, Snapshot, Fixture)]
    night(0)
    assert [model.objects.count() for model in (Notice, LogEntry, Snapshot, Fixture)] == counts
    assert not rule(late).is_overdue


def test_a_season_run_by_hand_is_ranked_but_its_rounds_are_left_alone(night):
    season = start(season_of(2, automatic=False))
    night()
    assert (season.rounds.get().status, Snapshot.objects.count()) == ("draft", 1)


def test_a_season_is_due_once_a_day_in_its_own_zone(night):
    running(2, time_zone="America/New_York")  # where it is 22:00
    assert [len(night(hours / 24, only_if_due=True)) for hours in (0, 1, 2, 1)] == [0, 0, 1, 0]


@pytest.mark.parametrize("first_touch", ["seasons_round", "seasons_snapshot", "ratings_board", "ratings_place"])
def test_wherever_midnight_falls_in_a_run_the_next_run_finishes_the_new_day(time_machine, settings, first_touch):
    settings.TIME_ZONE = "UTC"
    season = running(4, days=21)
    midnight, player = season.rounds.first().deadline, season.members.first().player
    time_machine.move_to(midnight - timedelta(seconds=1), tick=False)

    def strike_twelve(execute, sql, *arguments):
        if first_touch in sql:
            time_machine.move_to(midnight, tick=False)
        return execute(sql, *arguments)

    with connection.execute_wrapper(strike_twelve):
        run_if_due()
    assert season.today() == date(2027, 3, 8)
    run_if_due()
    assert [snapshot.date.day for snapshot in Snapshot.objects.all()] == [8, 7]
    assert Board.objects.filter(date=season.today()).count() == len(Pool)
    assert [round_.status for round_ in season.rounds.all()] == ["open", "open", "draft"]
    assert [player.notices.filter(text__contains=text).count() for text in ("overdue", "Round 2")] == [1, 1]


def test_a_season_that_starts_today_leaves_its_draft_for_review_until_midnight(night):
    season = start(season_of(2))
    night(0, only_if_due=True)
    assert season.rounds.get().status == "draft"
    night(only_if_due=True)
    assert season.rounds.get().status == "open"


def test_one_leagues_failure_does_not_stop_the_others(night):
    broken, sound = running(2), running(2)
    Season.objects.filter(pk=broken.pk).update(time_zone="Nowhere/Land")
    assert [line.rpartition(": ")[2] for line in night()] == ["failed", "ranked"]
    assert Snapshot.objects.get().division.season == sound


def test_a_finished_season_is_ranked_once_more_and_again_only_after_a_correction(night):
    season = finish(running(2))
    assert (len(night()), len(night())) == (1, 0)
    rule(Fixture.objects.get(), [100, 500])
    assert (len(night()), len(night())) == (1, 0)
    assert Snapshot.objects.first().rows[0]["entry"] == season.entries.last().pk


@pytest.mark.parametrize(
    ("format", "size", "days"),
    [("round-robin", 3, [3] * 4), ("swiss", 5, [3] * 4), ("rotation", 4, [3] * 4), ("open", 4, [6, 6])],
)
def test_a_season_left_to_itself_runs_to_its_last_day(night, format, size, days):
    season = start(season_of(size, format, knockout=2, starts_on=date(2027, 3, 2), ends_on=date(2027, 3, 13)))
    for _ in range(12):
        night(only_if_due=True)
        for fixture in unplayed(season):
            if fixture.round.play_by == season.today():
                rule(fixture)
    season.refresh_from_db()
    rounds = list(season.rounds.all())
    assert (season.status, lengths(season)) == ("finished", days)
    assert (rounds[0].opens_on, rounds[-1].play_by) == (season.starts_on, season.ends_on)
    assert all(after.opens_on == before.play_by + timedelta(1) for before, after in pairwise(rounds))
    assert season.entries.filter(is_champion=True).exists()


def test_a_season_that_starts_late_shares_out_the_days_that_are_left(night):
    season = season_of(4, days=30)
    night(15)
    start(season)
    night(0)
    assert [round_.status for round_ in season.rounds.all()] == ["open", "draft", "draft"]
    assert (lengths(season), season.rounds.last().play_by) == ([5, 5, 5], season.ends_on)


@pytest.mark.parametrize(("held_up", "days"), [(18, 6), (40, 5)])
def test_a_round_that_was_held_up_leaves_time_to_play_the_next(night, held_up, days):
    season = running(4, "swiss", days=30)
    night(held_up)
    for fixture in unplayed(season):
        rule(fixture)
    night(0)
    assert (season.rounds.last().status, lengths(season)[1]) == ("open", days)
