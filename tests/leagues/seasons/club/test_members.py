"""Joining a league, leaving it, and its own tables."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from games.players.accounts.blocks import block
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.tables.models import Status, Table
from leagues.seasons import setup
from leagues.seasons.access import is_member, members_of
from leagues.seasons.club import membership
from leagues.seasons.entries import entering, invitations
from leagues.seasons.models import League, LogEntry, Membership
from leagues.seasons.schedule import arranging
from tests.games.tables.builders import client_for, guest
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import attempt, button, errors_in, fresh, notices, page, press, step_url, take

pytestmark = pytest.mark.django_db


def joined(league):
    membership.join(player := a.person(), league, by_link=True)
    return player


def link_of(league):
    return reverse("league-welcome", args=[fresh(league).invite_token])


def sees(player, league):
    return client_for(player).get(league.get_absolute_url()).status_code == 200


def test_one_press_joins_a_public_league_and_announcements_are_heard_until_leaving():
    league, ann = a.league_of(), a.person()
    press(ann, "join", league)
    take(ann, "join", league)  # a second tab
    assert (members_of(league).count(), button(ann, "join", league)) == (2, None)
    setup.announce(a.organiser_of(league), league, "Cards on Friday")
    take(ann, "leave", league)
    setup.announce(a.organiser_of(league), league, "Cards on Monday")
    assert notices(ann, "Cards on") == ["Tuesday League: Cards on Friday"]


def test_a_private_league_is_joined_by_its_current_link():
    league, ann, bob = a.league_of(is_public=False), a.person(), a.person()
    link = link_of(league)
    assert "need an account" in client_for(guest()).post(link).text
    assert "Join the league" in page(ann, link)
    assert not sees(ann, league)
    client_for(ann).post(link)
    assert link not in page(ann, reverse("league-members", args=[league.slug]))
    take(a.organiser_of(league), "reset-link", league)
    assert client_for(bob).post(link).status_code == 404
    assert take(ann, "leave", league).url == "/leagues/"
    assert not sees(ann, league)


def test_someone_who_was_removed_has_no_way_in_until_they_are_added_back():
    season = a.season_of(0, league=(league := a.league_of(is_public=False)))
    organiser, ann = a.organiser_of(league), joined(league)
    open_place = entering.sign_up(joined(league), season).members.last()
    take(organiser, "remove-member", league.memberships.get(player=ann), reason="Rude")
    assert notices(ann, "removed from the league: Rude")
    for url in (
        link_of(league),
        reverse("league-join", args=[season.invite_token]),
        invitations.invitation_path(open_place),
    ):
        assert client_for(ann).post(url).status_code == 403
    assert not sees(ann, league)
    take(organiser, "add-member", league, player=ann.username)
    assert sees(ann, league)


def test_entering_a_season_makes_a_member_who_must_withdraw_before_going():
    season, ann, bob = a.season_of(0), a.person(), a.person()
    league, entry = season.league, entering.sign_up(ann, season, bob)
    assert (is_member(ann, league), is_member(bob, league)) == (True, False)
    invitations.accept(bob, entry.members.last())
    assert "Withdraw from it first" in errors_in(attempt(bob, "leave", league))
    removal = attempt(a.organiser_of(league), "remove-member", league.memberships.get(player=bob), reason="Rude")
    assert "is playing in Spring" in errors_in(removal)
    entering.withdraw(bob, entry, "Busy")
    take(bob, "leave", league)
    assert not is_member(bob, league)


def test_a_substitute_who_leaves_gives_the_seat_back():
    (fixture,), ann = a.unplayed(a.running(2)), a.person()
    place = fixture.places.first()
    arranging.substitute(a.organiser_of(fixture), fixture, place, ann, "Ill")
    assert is_member(ann, fixture.league)
    take(ann, "leave", fixture.league)
    assert fresh(place).player == place.member.player


def test_the_next_season_does_not_bring_back_those_who_left():
    last = a.finish(a.running(2))
    stays, *gone = (member.player for member in last.members.all())
    for player in gone:
        membership.leave(player, last.league)
    season = setup.next_season(a.organiser_of(last), last, "Autumn", last.ends_on, last.ends_on + timedelta(30))
    assert [member.player for member in season.members.all()] == [stays, None]
    assert set(members_of(last.league)) == {stays, a.organiser_of(last)}


def test_a_league_with_members_keeps_an_organiser_and_the_last_one_out_closes_it():
    league = a.league_of()
    first, ann = a.organiser_of(league), joined(league)
    for step in "leave", "step-down":
        assert "only organizer" in errors_in(attempt(first, step, league))
    take(first, "make-organiser", league.memberships.get(player=ann))
    assert "only the site's staff" in errors_in(
        attempt(ann, "remove-member", league.memberships.first(), reason="Mine")
    )
    take(first, "step-down", league)
    assert (list(league.organisers.all()), is_member(first, league)) == ([ann], True)
    take(first, "leave", league)
    take(ann, "leave", league)
    assert (ann.organised_leagues.count(), sees(None, league)) == (0, False)


def test_a_membership_is_in_the_download_and_goes_with_the_account():
    league, ann = a.league_of(), a.person("Annabel")
    membership.add_member(a.organiser_of(league), league, ann)
    tournaments_line = LogEntry.objects.create(league=None, text="Paused.", url="/tournaments/1/")
    assert [row["league"] for row in data_of(ann)["league_memberships"]] == [league.name]
    erase(ann)
    assert not ann.league_memberships.exists()
    assert not league.log.filter(text__contains="Annabel").exists()
    staff = a.person(is_staff=True)
    assert "Paused." in page(staff, reverse("admin:seasons_logentry_changelist"))
    assert "Paused." in page(staff, reverse("admin:seasons_logentry_change", args=[tournaments_line.pk]))


def test_the_migration_makes_members_of_players_substitutes_and_organisers():
    (fixture,), other = a.unplayed(a.running(2)), a.league_of()
    arranging.substitute(a.organiser_of(fixture), fixture, fixture.places.first(), a.person(), "Ill")
    erase(a.players_at(fixture)[1])
    rows = Membership.objects.values_list("league", "player")
    expected = set(rows.all())
    Membership.objects.all().delete()
    League.objects.update(invite_token="same")
    import_module("leagues.seasons.migrations.0007_first_members").fill(apps, None)
    assert (set(rows.all()), len(expected)) == (expected, 6)
    assert link_of(other) != link_of(fixture.league)


def test_a_leagues_table_is_listed_for_its_members_while_it_waits():
    league, outsider = a.league_of(), a.person()
    ann, bob, foe = joined(league), joined(league), joined(league)
    block(ann, foe)
    assert attempt(outsider, "league-table", league).status_code == 403
    address, home = take(ann, "league-table", league, preset="jjd").url, league.get_absolute_url()
    assert "already have a table" in errors_in(attempt(ann, "league-table", league))
    assert [address in page(player, home) for player in (bob, foe, outsider, None)] == [True, False, False, False]
    assert "3 seats open" in page(bob, f"{home}?live", headers={"HX-Request": "true"})
    assert address not in page(outsider, f"{home}?live", headers={"HX-Request": "true"})
    assert "Back to the league" in page(bob, home, headers={"HX-Request": "true"})
    assert client_for(guest()).post(step_url("league-table", league)).url.startswith(reverse("account_login"))
    assert Table.objects.filter(event_tag=league.slug, preset="jjd").update(status=Status.PLAYING) == 1
    assert address not in page(bob, home)
