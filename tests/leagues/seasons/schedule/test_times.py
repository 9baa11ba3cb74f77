"""Agreeing a time across zones and clock changes, and being reminded of it.

In 2027 New York's clocks change on 14 March and 7 November, and London's on 28 March and 31 October.
"""

from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from icalendar import Calendar

from leagues.seasons.results import calendars, recording
from leagues.seasons.tasks import send_reminders
from tests.games.tables.builders import client_for
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import attempt, button, errors_in, fresh, notices, press, step_url, take, words

NEW_YORK, LONDON = "America/New_York", "Europe/London"


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def clock(db):
    with time_machine.travel(utc("2027-03-01 12:00"), tick=False) as traveller:
        yield traveller


def fixture_until(last_day="2027-11-30"):
    """In a New York league. The second player is in London."""
    fixture = a.unplayed(a.running(2, time_zone=NEW_YORK, ends_on=date.fromisoformat(last_day)))[0]
    home, away, *_ = a.players_at(fixture)
    away.time_zone = LONDON
    away.save()
    return fixture, home, away


def agree(fixture, when):
    home, away, *_ = a.players_at(fixture)
    take(home, "propose", fixture, when=when, zone=NEW_YORK)
    press(away, "accept-time", fixture)


@pytest.mark.parametrize(
    ("when", "instant", "in_new_york", "in_london"),
    [
        ("2027-03-13T15:00", "2027-03-13 20:00", "3:00 PM EST", "8:00 PM GMT"),
        ("2027-03-14T03:00", "2027-03-14 07:00", "3:00 AM EDT", "7:00 AM GMT"),
        ("2027-03-28T15:00", "2027-03-28 19:00", "3:00 PM EDT", "8:00 PM BST"),
        ("2027-10-30T20:30", "2027-10-31 00:30", "8:30 PM EDT", "1:30 AM BST"),
        ("2027-10-30T21:30", "2027-10-31 01:30", "9:30 PM EDT", "1:30 AM GMT"),
        ("2027-11-07T02:00", "2027-11-07 07:00", "2:00 AM EST", "7:00 AM GMT"),
    ],
)
def test_each_player_sees_the_agreed_time_in_their_own_zone(clock, when, instant, in_new_york, in_london):
    fixture, home, away = fixture_until()
    agree(fixture, when)
    assert fresh(fixture).agreed_at == utc(instant)
    for player, seen in (home, in_new_york), (away, in_london):
        assert seen in words(player, fixture)
        assert notices(player, seen)


@pytest.mark.parametrize(
    ("when", "zone", "error"),
    [
        ("2027-03-14T02:30", NEW_YORK, "clocks go forward"),
        ("2027-03-28T01:00", LONDON, "clocks go forward"),
        ("2027-11-07T01:30", NEW_YORK, "comes twice"),
        ("2027-10-31T01:00", LONDON, "comes twice"),
        ("2027-03-01T11:59", LONDON, "already passed"),
    ],
)
def test_a_time_that_names_no_single_moment_to_come_is_refused(clock, when, zone, error):
    fixture, home, _ = fixture_until()
    assert error in errors_in(attempt(home, "propose", fixture, when=when, zone=zone))
    assert fresh(fixture).proposed_at is None


@pytest.mark.parametrize(
    ("last_day", "in_time", "too_late"),
    [("2027-03-14", "2027-03-15T03:59", "2027-03-15T04:00"), ("2027-11-07", "2027-11-08T04:59", "2027-11-08T05:00")],
)
def test_a_play_by_day_on_which_the_clocks_change_ends_at_the_leagues_midnight(clock, last_day, in_time, too_late):
    fixture, _, away = fixture_until(last_day)
    assert "has to be played by" in errors_in(attempt(away, "propose", fixture, when=too_late))
    take(away, "propose", fixture, when=in_time)


def test_a_common_start_is_in_the_seasons_zone_and_on_one_of_the_rounds_days(clock):
    fixture, *_ = fixture_until()
    dating = a.organiser_of(fixture), "dates", fixture.round
    assert "clocks go forward" in errors_in(attempt(*dating, common_start="2027-03-14T02:30", reason="Club night"))
    assert "round's days" in errors_in(attempt(*dating, common_start="2028-03-14T19:00", reason="Club night"))
    take(*dating, common_start="2027-03-14T19:00", reason="Club night")
    take(*dating, reason="Saved again, untouched")
    assert fresh(fixture).agreed_at == utc("2027-03-14 23:00")


def test_only_the_other_side_confirms_and_only_the_time_that_they_saw(clock):
    fixture, home, away = fixture_until()
    take(home, "propose", fixture, when="2027-03-05T19:00")
    stale = button(away, "accept-time", fixture)
    assert attempt(a.players_at(fixture)[2], "accept-time", fixture).status_code == 403
    take(home, "propose", fixture, when="2027-03-06T19:00")
    assert "replaced" in errors_in(client_for(away).post(step_url("accept-time", fixture), stale))
    assert fresh(fixture).agreed_at is None


def test_each_reminder_is_sent_once_and_again_for_a_new_time(clock):
    fixture, _, away = fixture_until()

    def reminders_at(moment):
        clock.move_to(utc(moment))
        send_reminders()
        send_reminders()
        return len(notices(away, "Check in on its page"))

    agree(fixture, "2027-03-14T15:00")
    moments = "2027-03-13 18:59", "2027-03-13 19:00", "2027-03-14 17:59", "2027-03-14 18:00", "2027-03-14 18:30"
    assert list(map(reminders_at, moments)) == [0, 1, 1, 2, 2]
    agree(fixture, "2027-03-15T15:00")
    assert reminders_at("2027-03-14 20:00") == 3


def test_players_with_no_time_are_told_once_two_days_before_the_deadline(clock):
    _, home, _ = fixture_until("2027-03-14")
    for moment, count in ("2027-03-13 03:59", 0), ("2027-03-13 04:00", 1), ("2027-03-14 04:00", 1):
        clock.move_to(utc(moment))
        send_reminders()
        assert len(notices(home, "no agreed time")) == count


def test_the_calendar_feed_follows_a_fixture_from_its_deadline_to_its_time(clock):
    fixture, home, _ = fixture_until()
    feed = client_for(home).get("/leagues/").context["feed"]

    def events():
        return Calendar.from_ical(client_for().get(feed).content).walk("VEVENT")

    (deadline,) = events()
    assert (deadline.start, deadline.end) == (date(2027, 11, 30), date(2027, 12, 1))
    agree(fixture, "2027-11-07T15:00")
    (game,) = events()
    assert (game.start, game.end - game.start) == (utc("2027-11-07 20:00"), timedelta(hours=1))
    assert (game["uid"], game["summary"]) == (deadline["uid"], f"Tuesday League: {fixture}")
    assert game["sequence"] > deadline["sequence"]
    recording.void(a.organiser_of(fixture), fixture, "Snow")
    assert events() == []


def test_a_calendar_address_cannot_be_altered_to_be_anothers(clock):
    _, home, away = fixture_until()
    signature = calendars.calendar_token(home).partition(":")[2]
    assert client_for().get(f"/leagues/calendars/{away.pk}:{signature}.ics").status_code == 404
