from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.engine import Rules
from games.live.refusals import Refused
from games.tables.models import Table
from games.tables.web.consumers import TableConsumer
from games.venue import maintenance
from leagues.ranked import challenges, queueing
from leagues.ranked.matchmaker import run_queue
from leagues.ranked.models import RuleSet, Wait
from leagues.seasons import nightly
from leagues.seasons.club.tables import open_for_league
from leagues.seasons.models import Fixture, RoundStatus
from leagues.seasons.results import no_shows, open_play
from leagues.seasons.schedule import arranging
from leagues.tournaments import controls
from leagues.tournaments.models import Status, Tournament
from tests.games.friends.circles import befriend
from tests.games.tables.builders import client_for, member, table_of
from tests.leagues.ranked import queues as q
from tests.leagues.seasons import builders as a
from tests.leagues.tournaments import builders as t

pytestmark = pytest.mark.django_db


@pytest.fixture
def short():
    return RuleSet.objects.create(name="Short", rules={"max_hands": 1})


def refused(step, *arguments):
    with pytest.raises(Refused, match="Maintenance"):
        step(*arguments)


def test_the_admin_switches_it_and_counts_the_games_in_play(admin, short, timeline):
    player = member(time_zone="America/New_York")
    queueing.play_bots(player, short.pk, "easy")
    table_of(player, "easy", "easy", "easy")  # nobody is at it
    timeline.open_page(table_of(player, "easy", "easy", "easy"), player)
    url = admin.get("/admin/venue/maintenance/").url
    admin.post(url, {"maintenance": "on", "maintenance_message": "A <new> disk", "maintenance_at": "2040-01-05T20:00"})
    page = client_for(player).get("/about/").text
    assert "Maintenance expected Jan 5, 3:00 PM EST." in page
    assert "A &lt;new&gt; disk" in page
    assert admin.get(url).text.count('<div class="readonly">1</div>') == 2
    assert "already passed" in admin.post(url, {"maintenance": "on", "maintenance_at": "2020-01-05"}, follow=True).text
    assert "” is off" in admin.post(url, {}, follow=True).text
    assert "Maintenance" not in client_for(player).get("/about/").text


def test_the_command_switches_it():
    call_command("maintenance", "on", "Back soon")
    assert maintenance.is_on()
    with pytest.raises(CommandError, match="200 characters"):
        call_command("maintenance", "on", "x" * 201)
    call_command("maintenance", "off")
    assert not maintenance.is_on()


def test_the_queue_keeps_its_people_and_matches_them_afterward(short, timeline):
    *four, late = q.members(5)
    q.matched(four, short)
    maintenance.switch(True)
    refused(queueing.accept, four[0])
    refused(queueing.join, late, short.pk)
    refused(queueing.play_bots, late, short.pk, "easy")
    timeline.skip(seconds=25)  # longer than a ready check
    queueing.note_presence(q.ids(four))
    run_queue()
    assert not q.in_ready_check()
    assert "Maintenance soon" in q.page_of(late)
    assert "you keep your place" in q.page_of(four[0])
    maintenance.switch(False)
    run_queue()
    assert q.all_accept(four).terms.rated
    assert not Wait.objects.exists()


def test_a_challenge_waits_and_does_not_lapse(short, timeline):
    ann, bob, cat, dan = four = q.members(4)
    q.pair_up(ann, cat), q.pair_up(bob, dan), befriend(ann, bob)
    challenges.challenge(ann, bob, short.pk)
    sent = challenges.standing().get().pk
    maintenance.switch(True)
    refused(challenges.accept, bob, sent)
    refused(challenges.challenge, bob, ann, short.pk)
    timeline.skip(hours=1)
    challenges.lapse()
    maintenance.switch(False)
    challenges.accept(bob, sent)
    maintenance.switch(True)
    run_queue()
    assert all("The challenge is off, as" in q.page_of(player) for player in four)


def test_a_tournaments_games_finish_and_its_next_round_waits(timeline):
    tournament = t.started("single", 4)
    maintenance.switch(True)
    t.win(tournament, "T1", "T2")
    assert (t.playing(tournament), tournament.status) == ([], Status.RUNNING)
    waiting = t.team(tournament, "T1").players[0]
    assert "New games wait for maintenance" in client_for(waiting).get(tournament.get_absolute_url()).text
    maintenance.switch(False)
    assert t.playing(t.wait(timeline, tournament, 105)) == []
    assert waiting.notices.filter(text__contains="maintenance").count() == 2
    assert t.playing(t.wait(timeline, tournament, 30)) == ["T1 T2"]
    maintenance.switch(True)
    assert t.win(tournament, "T1").status == Status.FINISHED


def test_an_arena_loses_no_time(timeline):
    tournament = t.started("arena", 2)
    maintenance.switch(True)
    t.win(tournament, "T1")
    before = tournament.own_time()
    t.wait(timeline, tournament, 60)
    assert (t.playing(tournament), tournament.own_time()) == ([], before)


def test_a_start_waits_and_after_a_long_hold_nobody_absent_can_lose_by_it(timeline):
    soon = timezone.now() + timedelta(minutes=10)
    tournament = t.hosted(host=member(is_staff=True), starts_at=soon, repeat=7, absence="forfeit")
    t.enter_pair(tournament), t.enter_pair(tournament)
    Tournament.objects.update(rated=True)
    maintenance.switch(True)
    refused(controls.start_now, tournament.host, tournament)
    t.tick(tournament)
    timeline.skip(minutes=31)
    Tournament.objects.update(minded_at=timezone.now())  # the workers ran throughout
    assert (t.tick(tournament).status, tournament.postponements) == (Status.OPEN, 0)
    maintenance.switch(False)
    t.wait(timeline, tournament, 135)
    assert (tournament.status, tournament.rated, tournament.absence) == (Status.RUNNING, False, "bot")
    assert (tournament.next.rated, tournament.next.absence) == (True, "forfeit")


def test_a_league_round_that_fell_due_opens_as_soon_as_it_is_over(timeline):
    season = a.start(a.season_of(2, automatic=True))
    timeline.skip(days=1)
    maintenance.switch(True)
    refused(a.publish, season)
    list(nightly.run(only_if_due=True))
    assert not season.rounds.filter(status=RoundStatus.OPEN).exists()
    maintenance.switch(False)
    list(nightly.run(only_if_due=True))
    assert season.rounds.filter(status=RoundStatus.OPEN).exists()


def test_nobody_who_could_not_check_in_is_a_no_show(timeline):
    (fixture,) = a.unplayed(a.running(2))
    Fixture.objects.update(agreed_at=timezone.now())
    home, away, partner, _ = a.players_at(fixture)
    arranging.check_in(home, fixture), arranging.check_in(partner, fixture)
    maintenance.switch(True)
    refused(arranging.check_in, away, fixture)
    assert "Check-in is closed" in client_for(away).get(fixture.get_absolute_url()).text
    timeline.skip(minutes=20)
    maintenance.switch(False)
    refused(no_shows.claim_no_show, home, fixture)
    assert not Table.objects.exists()
    assert a.seat(fixture)


def test_no_table_opens_for_open_play():
    season = a.running(4, format="open")
    maintenance.switch(True)
    refused(open_play.open_a_table, player := season.members.first().player, season)
    refused(open_for_league, player, season.league, Rules())


def test_an_open_table_is_warned_in_its_players_zone_and_told_when_it_is_over(sockets, monkeypatch):
    monkeypatch.setattr(TableConsumer.banner_check, "seconds", 0.01)
    player = member(time_zone="America/Chicago")
    socket = sockets.open(f"/ws/tables/{table_of(player).id}", client_for(player))
    maintenance.switch(True, "<b>Ten minutes", datetime(2030, 1, 1, 3, tzinfo=UTC))
    warning = socket.receive()
    assert "Maintenance expected Dec 31, 9:00 PM CST." in warning
    assert "&lt;b&gt;Ten minutes" in warning
    maintenance.switch(False)
    assert socket.receive() == '<aside id="banner" hx-swap-oob="morph" hidden></aside>'
