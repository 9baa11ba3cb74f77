"""What a member who starts a league may do with it, and what staff may do about that."""

import pytest
from django.urls import reverse

from games.live.refusals import Forbidden, Refused, TooMany
from games.players.accounts.blocks import block
from leagues.rosters import RosterRow
from leagues.seasons import setup
from leagues.seasons.access import is_member
from leagues.seasons.club import membership, running
from leagues.seasons.entries import entering, importing, invitations
from leagues.seasons.models import League, Member
from leagues.seasons.schedule import arranging
from tests.games.tables.builders import client_for, guest
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import attempt, errors_in, fresh, notices, page, step_url, submit, take, words
from tests.leagues.seasons.crowds import roster_of

pytestmark = pytest.mark.django_db
NEW = reverse("new-league")


def started(player=None):
    setup.start_league(player or a.person(), league := League(name="Back Porch"))
    return league


def test_a_member_starts_a_league_and_organises_that_and_nothing_else():
    ann, bob = a.person(), a.person()
    assert submit(ann, NEW, name="Back Porch", organisers=bob.username).url == "/leagues/back-porch/"
    league = League.objects.get()
    assert (list(league.organisers.all()), league.started_by_member) == ([ann], True)
    assert client_for(ann).get(reverse("admin:seasons_league_changelist")).status_code == 302
    for step in "hide", "unhide", "take-over":
        assert client_for(ann).post(step_url(step, league), {"reason": "Mine"}).status_code == 403


def test_guests_and_banned_players_start_none():
    for player in guest(), a.person(is_active=False, ban_reason="Abuse"):
        with pytest.raises(Forbidden):
            started(player)


def test_a_member_runs_only_so_many_and_starts_only_so_many_a_day():
    ann = a.person()
    leagues = [started(ann) for _ in range(running.MOST_RUN)]
    assert "which is the limit" in errors_in(client_for(ann).get(NEW))
    membership.join(ann, other := started())
    assert "not available" in errors_in(attempt(a.organiser_of(other), "make-organiser", other.memberships.last()))
    membership.leave(ann, leagues[0])
    refused = submit(ann, NEW, name="One More")
    assert (refused.status_code, "One More" in refused.text) == (429, True)


def test_invitations_are_counted_by_the_people_written_to(settings, mailoutbox):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"league-invitations": "6/day"}
    season = a.season_of(0, league=started())
    organiser = a.organiser_of(season)
    with pytest.raises(Refused, match="you can send 6 at once"):
        importing.import_roster(organiser, season, roster_of(8))
    importing.import_roster(organiser, season, roster_of(4))
    with pytest.raises(TooMany):
        invitations.resend_invitations(organiser, season)
    entering.add_entry(organiser, season, [Member(email=f"{name}@example.org") for name in "xy"], "", None, "")
    with pytest.raises(TooMany):
        invitations.replace_member(organiser, season.members.first(), Member(invited=a.person()), "Moved")
    with pytest.raises(TooMany):
        membership.add_member(organiser, season.league, a.person())
    assert (season.members.count(), len(mailoutbox)) == (6, 6)
    invitations.resend_invitations(a.person(is_staff=True), season)
    assert len(mailoutbox) == 12


def test_an_announcement_past_the_limit_is_kept_in_its_box(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"announcements": "1/hour"}
    league = started()
    take(a.organiser_of(league), "announce", league, text="First")
    refused = attempt(a.organiser_of(league), "announce", league, text="A long second one")
    assert (refused.status_code, "A long second one" in refused.text, league.announcements.count()) == (429, True, 1)


def test_an_organiser_cannot_reach_someone_who_has_blocked_them(mailoutbox):
    season, ann = a.running(2, league=started()), a.person()
    league, organiser, (fixture,) = season.league, a.organiser_of(season), a.unplayed(season)
    block(ann, organiser)
    mailoutbox.clear()
    for approach in (
        lambda: membership.add_member(organiser, league, ann),
        lambda: entering.add_entry(organiser, season, [Member(invited=ann), Member()], "", None, "Late"),
        lambda: invitations.replace_member(organiser, season.members.first(), Member(invited=ann), "Moved"),
        lambda: arranging.substitute(organiser, fixture, fixture.places.first(), ann, "Ill"),
        lambda: membership.join(ann, league) or running.make_organiser(organiser, league.memberships.last()),
    ):
        with pytest.raises(Refused, match="is not available"):
            approach()
    setup.announce(organiser, league, "Hello, Ann")
    rows = [RosterRow(row=1, name="Ann", email=ann.email, team=""), *roster_of(1)]
    importing.import_roster(organiser, a.season_of(0, "open", league), rows)
    entering.sign_up(organiser, a.season_of(0, league=league), ann)
    assert ([mail.to for mail in mailoutbox], ann.notices.count()) == ([[rows[1].email]], 0)


def test_a_hidden_league_is_for_its_own_people_until_staff_unhide_it():
    season, staff, outsider = a.running(2, league=started()), a.person(is_staff=True), a.person()
    league, organiser, player = season.league, a.organiser_of(season), season.members.first().player
    game = a.play(a.unplayed(season)[0])
    lists = "/leagues/", "/api/v1/leagues", reverse("replays")
    links = (
        league.get_absolute_url(),
        reverse("league-welcome", args=[league.invite_token]),
        reverse("league-join", args=[season.invite_token]),
    )
    assert all("Back Porch" in page(outsider, url) for url in lists)

    take(staff, "hide", league, reason="Advertising")
    assert notices(organiser, "hidden the league: Advertising")
    assert league.log.filter(actor=staff, reason="Advertising").exists()
    assert all("Their reason: Advertising" in words(each, league) for each in (player, organiser, staff))
    take(organiser, "edit-league", league, is_public="on")
    setup.save_league(organiser, league)  # as read before it was hidden
    assert "while the league is hidden" in errors_in(attempt(organiser, "add-member", league, player=outsider.username))
    assert not any(word in page(outsider, url) for url in lists for word in ("Back Porch", game.id))
    assert {client_for(outsider).get(url).status_code for url in links} == {404}

    take(staff, "unhide", league, reason="Cleaned up")
    assert all("Back Porch" in page(outsider, url) for url in lists)


def test_unhiding_leaves_a_private_league_private():
    league, staff = a.league_of(is_public=False), a.person(is_staff=True)
    running.hide(staff, league, "Advertising")
    running.unhide(staff, league, "Cleaned up")
    assert not fresh(league).is_public


def test_staff_take_over_a_league():
    league, staff = started(), a.person(is_staff=True)
    former = a.organiser_of(league)
    submit(staff, reverse("admin:seasons_league_step", args=[league.pk, "take-over"]), reason="Abandoned")
    assert (list(league.organisers.all()), is_member(former, league)) == ([staff], True)
    assert notices(former, "no longer organize it: Abandoned")
    assert league.log.filter(actor=staff, reason="Abandoned", text__contains=former.name).exists()
    assert client_for(former).get(step_url("edit-league", league)).status_code == 403
    assert fresh(league).invite_token != league.invite_token
