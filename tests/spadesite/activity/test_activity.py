from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from post_office.models import STATUS, Email

from games.players.accounts.erasure import erase
from games.tables.models import Status, Table, Uptime
from leagues.moderation.models import Report
from leagues.ranked.models import RuleSet, Wait
from spadesite.activity.counting import counts_of, today
from spadesite.activity.models import Day
from spadesite.activity.tasks import note_activity
from tests.games.tables.builders import client_for, guest, member, table_of

pytestmark = pytest.mark.django_db

PAGE, DAY = "/staff/activity/", timedelta(days=1)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2026, 3, 2, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture(autouse=True)
def checks(monkeypatch):
    """The real ones are asked from other threads, which would wait for the test's transaction."""
    checks = {"database": True, "mailer": True}
    monkeypatch.setattr("spadesite.activity.page.health", lambda: checks)
    return checks


def game(*occupants, status=Status.FINISHED):
    table = Table.objects.filter(pk=table_of(*occupants).id)
    table.update(status=status, ended_at=None if status == Status.PLAYING else timezone.now())
    return table


def waited(seconds, got_a_game=True):
    rule_set, _is_new = RuleSet.objects.get_or_create(name="Any", rules={})
    Wait.objects.create(rule_set=rule_set, paired=False, seconds=seconds, got_a_game=got_a_game)


def page(staff, **query):
    return client_for(staff).get(PAGE, query)


def test_a_day_counts_each_person_once_and_only_games_that_people_finished(clock):
    ann, bob, cat = member("Ann"), guest("Bob"), guest("Cat")
    game(ann, "easy")
    game(cat, status=Status.ABORTED)
    clock.shift(DAY)
    dan = member("Dan")
    game(ann, bob, cat)
    game(ann, "easy")
    game(dan, status=Status.ABORTED)
    game(dan, status=Status.PLAYING)
    game(dan).get().seats.update(player=None, bot="easy")
    for seconds in (10, 20, 600):
        waited(seconds)
    waited(900, got_a_game=False)

    assert counts_of(today()) == {"players": 3, "returns": 1, "sign_ups": 1, "games": 2, "queue_wait": 20, "gave_up": 1}


def test_a_game_that_ends_at_midnight_is_the_new_days(clock):
    clock.shift(DAY / 2)
    game(guest())
    assert [counts_of(day)["games"] for day in (today() - DAY, today())] == [0, 1]


def test_a_past_day_outlasts_deleted_accounts_and_waits(clock):
    game(ann := member("Ann"))
    waited(30)
    clock.shift(DAY)
    note_activity()
    erase(ann)
    Wait.objects.all().delete()
    note_activity()
    day = Day.objects.get(date=today() - DAY)
    assert (day.players, day.sign_ups, day.games, day.queue_wait) == (1, 1, 1, 30)


def test_an_upgraded_sites_past_is_counted_a_part_at_a_time_without_inventing_waits(clock):
    game(staff := member(is_staff=True))
    opened = today()
    clock.shift(35 * DAY)
    note_activity()
    assert "still being counted" in page(staff, days=90).text
    note_activity()
    assert "still being counted" not in page(staff, days=90).text
    assert Day.objects.values_list("date", "games", "gave_up", "mail").earliest("date") == (opened, 1, None, None)


def test_a_day_is_kept_for_a_year():
    Day.objects.bulk_create(Day(date=today() - ago * DAY) for ago in (364, 365))
    note_activity()
    assert Day.objects.earliest("date").date == today() - 364 * DAY


def test_a_day_keeps_its_highest_samples():
    now = timezone.now()
    Uptime.objects.update_or_create(pk=1, defaults={"since": now - DAY, "until": now})
    table = game(guest(), status=Status.PLAYING)
    table.update(due_at=now - timedelta(seconds=2.5))
    Email.objects.bulk_create(Email(status=status) for status in (STATUS.queued, STATUS.failed))
    note_activity()
    table.update(due_at=None)
    Email.objects.all().delete()
    Report.objects.bulk_create([Report(), Report(), Report(closed_at=now)])
    note_activity()
    assert Day.objects.values_list("bot_lag", "mail", "reports").get() == (2.5, 1, 2)


def test_a_night_with_the_site_off_is_not_bot_lag():
    now = timezone.now()
    Uptime.objects.update_or_create(pk=1, defaults={"since": now, "until": now})
    game(guest(), status=Status.PLAYING).update(due_at=now - DAY / 2)
    note_activity()
    assert Day.objects.get().bot_lag is None


def test_the_page_charts_and_lists_stored_days_and_today(clock, checks):
    game(staff := member(is_staff=True), guest())
    clock.shift(DAY)
    note_activity()
    game(staff)
    game(staff, status=Status.PLAYING)
    checks |= {"mailer": False, "jobs": None}
    response = page(staff, days=7)

    assert response.context["rows"] == [
        ("Tue, Mar 3", ["1", "1", "0", "1", "–", "0", "0 s", "0", "0"]),
        ("Mon, Mar 2", ["2", "0", "1", "1", "–", "0", "–", "–", "–"]),
    ]
    assert "<title>Mon, Mar 2: 2</title>" in response.text
    assert "<strong>2</strong> on an average day" in response.text  # today's one player is left out
    assert response.context["now"].items() >= {"online": 1, "playing": 1, "down": ["the mail's worker"]}.items()


def test_a_year_of_a_busy_site_takes_the_queries_of_an_empty_week(clock):
    client = client_for(staff := member(is_staff=True))

    def queries(days):
        client.get(PAGE, {"days": 7})
        with CaptureQueriesContext(connection) as made:
            assert client.get(PAGE, {"days": days}).status_code == 200
        return len(made)

    empty = queries(7)
    for _day in range(3):
        game(staff, guest())
        clock.shift(DAY)
    note_activity()
    assert queries(365) == empty


@pytest.mark.parametrize("days", ["", "-7", "99999999999", "<b>"])
def test_a_period_that_is_not_offered_is_explained(days):
    response = client_for(member(is_staff=True)).get(PAGE, {"days": days}, follow=True)
    assert "must be one of 7, 30, 90, 365" in response.text


def test_the_admin_and_the_reports_link_to_it():
    client = client_for(member(is_staff=True))
    assert all(f'href="{PAGE}"' in client.get(url).text for url in ("/admin/", "/staff/"))
