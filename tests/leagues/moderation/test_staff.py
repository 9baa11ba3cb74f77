from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.players.tasks import lift_bans
from games.tables.models import Table
from leagues.moderation import decisions
from leagues.moderation.models import Decision, LogIsFinal, Report
from leagues.ratings.models import LedgerEntry
from leagues.ratings.tasks import replay_ledger
from tests.games.tables.builders import PASSWORD, client_for, guest, latest, member, table_of
from tests.games.tables.pages import told
from tests.games.tables.races import on_postgresql, race
from tests.leagues.moderation.cases import complaint, four_members, rated_table

pytestmark = pytest.mark.django_db
WEEK = timedelta(days=7)
VISITORS = {"member": member, "guest": guest, "stranger": lambda: None}


@pytest.fixture
def sam():
    return member("Sam", is_staff=True)


def log_in(name, password=PASSWORD):
    return client_for().post(reverse("account_login"), {"login": name, "password": password})


def pages(report):
    accused = report.players.get().pk
    return [
        *map(reverse, ["staff-queue", "staff-closed", "staff-log"]),
        reverse("staff-players") + "?name=a",
        report.get_absolute_url(),
        *(reverse(name, args=[accused]) for name in ["staff-player", "staff-player-reports", "staff-player-games"]),
    ]


@pytest.mark.parametrize("measure", ["warn", "ban", "unban", "void", "dismiss"])
def test_only_staff_take_a_measure_and_only_with_a_reason(sam, measure):
    ann, bob, *_ = players = four_members()
    table = rated_table(players)
    report = complaint(ann, bob, table)
    if measure == "unban":
        decisions.ban(sam, bob, "Earlier", None)
    url = reverse(f"staff-{measure}", args=[{"void": table, "dismiss": report}.get(measure, bob).pk])
    fields = {"reason": "Signals", "length": "7", "report": report.pk}
    logged = Decision.objects.filter(measure=measure)

    answers = {who: client_for(make()).post(url, fields).status_code for who, make in VISITORS.items()}
    assert answers == {"member": 403, "guest": 302, "stranger": 302}
    staff = client_for(sam)
    assert staff.get(url).status_code == 405
    assert "Give a reason" in staff.post(url, fields | {"reason": " "}, follow=True).text
    assert not logged.exists()

    staff.post(url, fields)
    assert list(logged.values_list("staff", "reason", "report")) == [(sam.pk, "Signals", report.pk)]
    assert Report.objects.get().closed_at
    assert ann.notices.filter(text__contains="your report").count() == 1
    assert bob.notices.filter(text__contains="Signals").exists() == (measure != "dismiss")


@pytest.mark.parametrize("from_a_report", [False, True])
@pytest.mark.parametrize("measure", ["warn", "ban", "unban", "void", "dismiss"])
def test_pressing_twice_counts_once(sam, measure, from_a_report):
    ann, bob, *_ = players = four_members()
    table = rated_table(players)
    report = complaint(ann, bob, table)
    if measure == "unban":
        decisions.ban(sam, bob, "Earlier", None)
    url = reverse(f"staff-{measure}", args=[{"void": table, "dismiss": report}.get(measure, bob).pk])
    fields, staff = {"reason": "Signals", "length": "7", "report": report.pk if from_a_report else ""}, client_for(sam)
    staff.post(url, fields)
    assert "already" in told(staff.post(url, fields))
    assert Decision.objects.filter(measure=measure).count() == 1
    assert bob.notices.filter(text__contains="Signals").count() == (measure != "dismiss")


def test_a_measure_is_no_repeat_with_another_reason_or_length_or_after_an_unban_or_a_day(sam):
    bob = member("Bob")
    for length in WEEK, 2 * WEEK, None:
        decisions.ban(sam, bob, "Abuse", length)
    decisions.unban(sam, bob, "A mistake")
    decisions.ban(sam, bob, "Abuse", None)
    decisions.warn(sam, bob, "Abuse")
    decisions.warn(sam, bob, "Slow")
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        decisions.warn(sam, bob, "Slow")
    assert Decision.objects.count() == 8


@on_postgresql
@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_warn_once(sam):
    bob = member("Bob")
    _won, lost = race(*[lambda: decisions.warn(sam, bob, "Slow")] * 2)
    assert isinstance(lost.exception(), Refused)
    assert (Decision.objects.count(), bob.notices.count()) == (1, 1)


def test_only_staff_see_the_pages_and_reports_stay_text(sam):
    ann, bob, *_ = players = four_members()
    table = rated_table(players)
    report = complaint(ann, bob, table)
    browsers = [client_for(who) for who in (sam, ann, guest(), None)]
    for url in pages(report):
        assert [browser.get(url).status_code for browser in browsers] == [200, 403, 302, 302]
    for url in (reverse("staff-queue"), report.get_absolute_url()):
        assert f'href="{table.get_absolute_url()}"' in browsers[0].get(url).text
        assert "&lt;i&gt;Signals" in browsers[0].get(url).text


def test_the_pages_take_no_more_queries_as_they_fill(sam):
    bob, browser = member("Bob"), client_for(sam)

    def add_cases():
        reporter = guest()
        decisions.warn(sam, bob, "Slow", complaint(reporter, bob))
        return complaint(reporter, bob, Table.objects.get(pk=table_of(reporter, bob).id))

    def queries():
        with CaptureQueriesContext(connection) as seen:
            for url in urls:
                browser.get(url)
        return len(seen)

    urls = pages(add_cases())
    few = queries()
    for _ in range(3):
        add_cases()
    assert queries() == few


@pytest.mark.parametrize("bad", [{"length": "9" * 30}, {"reason": "\0"}, {"report": "9" * 30}, {"report": "\0"}])
def test_bad_input_bans_nobody(sam, bad):
    bob = member("Bob")
    response = client_for(sam).post(
        reverse("staff-ban", args=[bob.pk]), {"reason": "x", "length": "1"} | bad, follow=True
    )
    assert "toast error" in response.text
    assert not Decision.objects.exists()


def test_a_ban_takes_the_seat_ends_the_session_and_says_why_and_until_when(sam):
    bob = member("Bob")
    table, browser = table_of(bob, guest(), "easy", "easy"), client_for(bob)
    decisions.ban(sam, bob, "Stalling", WEEK)
    until = timezone.now() + WEEK
    assert latest(table).seats[0].bot
    assert browser.get(reverse("tokens")).status_code == 302
    assert f"banned until {until:%B} {until.day}, {until.year}" in log_in("bob").text
    assert "Stalling" in log_in("bob").text
    assert "Stalling" not in log_in("bob", "a guess").text


def test_a_banned_guest_is_told_and_does_not_become_a_new_guest(sam):
    gil = guest()
    browser = client_for(gil)
    decisions.ban(sam, gil, "Abuse", None)
    response = browser.post(reverse("play-now"))
    assert response.status_code == 403
    assert "banned for good. The reason: Abuse" in response.text


def test_a_ban_reopens_the_players_sockets(sam, monkeypatch, django_capture_on_commit_callbacks):
    bob, sent = member("Bob"), []
    monkeypatch.setattr("games.players.accounts.identity.broadcast", lambda *push: sent.append(push))
    with django_capture_on_commit_callbacks(execute=True):
        decisions.ban(sam, bob, "Abuse", None)
    assert sent == [(f"player.{bob.pk}", {"type": "player.changed"})]


def test_only_a_ban_that_has_been_served_lifts_by_itself(sam):
    ann, bob, cat, dan = four_members()
    for player, length in [(ann, -WEEK), (bob, WEEK), (cat, None)]:
        decisions.ban(sam, player, "Abuse", length)
    lift_bans()
    assert set(Player.objects.filter(is_active=False)) == {bob, cat}
    decisions.ban(sam, dan, "Abuse", -WEEK)
    assert log_in("Dan").url == reverse("home")


def test_an_unbanned_player_logs_in_again(sam):
    bob = member("Bob")
    decisions.ban(sam, bob, "Abuse", None)
    decisions.unban(sam, bob, "A mistake")
    assert log_in("Bob").url == reverse("home")
    with pytest.raises(Refused, match="not banned"):
        decisions.unban(sam, bob, "Again")
    assert Decision.objects.count() == 2


def test_staff_cannot_ban_themselves_or_a_superuser(sam):
    for player in (sam, member("Root", is_superuser=True)):
        with pytest.raises(Forbidden):
            decisions.ban(sam, player, "Why not", None)


def test_a_game_is_voided_once_and_only_if_rated_and_staff_see_that_the_ratings_follow(sam):
    players = four_members()
    table, browser = rated_table(players), client_for(sam)
    form = {"reason": "Collusion", "next": reverse("staff-player-games", args=[players[0].pk])}
    page = browser.post(reverse("staff-void", args=[table.pk]), form, follow=True).text
    assert LedgerEntry.objects.count() == 4
    assert "The ratings change once" in page
    assert "The ratings still include this game" in page
    replay_ledger()
    assert not LedgerEntry.objects.exists()
    assert "The ratings still include" not in browser.get(form["next"]).text
    with pytest.raises(Refused, match="already"):
        decisions.void(sam, table, "Again")
    with pytest.raises(Refused, match="Only a rated game"):
        decisions.void(sam, Table.objects.get(pk=table_of(*players).id), "Casual")


def test_the_log_cannot_be_edited(sam):
    decisions.warn(sam, guest(), "Slow")
    line = Decision.objects.get()
    for edit in (line.save, line.delete, Decision.objects.all().delete, lambda: Decision.objects.update(reason="x")):
        with pytest.raises(LogIsFinal):
            edit()
