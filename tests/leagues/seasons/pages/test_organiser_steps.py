"""Every step that an organiser can take, as each kind of person, on the site and in the admin."""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

import pytest
from django.contrib import admin
from django.db import transaction
from django.urls import reverse

from leagues.seasons import setup
from leagues.seasons.access import is_member
from leagues.seasons.club.membership import join
from leagues.seasons.entries import entering
from leagues.seasons.models import Entry, League, LogEntry
from leagues.seasons.pages.steps import ORGANISER_STEPS
from leagues.seasons.results import recording
from tests.games.tables.builders import client_for, guest
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import errors_in, everything, form_in, fresh, page, step_url, submit

pytestmark = pytest.mark.django_db
WHY = {"reason": "The committee said so"}


class Case(NamedTuple):
    subject: Any
    typed: dict
    done: Callable[[], bool]


def _fixture():
    return a.unplayed(a.running(2))[0]


def edit_league():
    league = a.season_of(1).league
    return Case(league, {"name": "Friday League"}, lambda: fresh(league).name == "Friday League")


def announce():
    league = a.season_of(1).league
    return Case(league, {"text": "Finals on Friday"}, league.announcements.filter(text="Finals on Friday").exists)


def remove_announcement():
    league = a.season_of(1).league
    setup.announce(a.organiser_of(league), league, "Finals on Friday")
    return Case(league.announcements.get(), {}, lambda: not league.announcements.exists())


def new_season():
    league = a.season_of(1).league
    typed = {"name": "Autumn", "format": "swiss", "divisions": "Gold, Silver", "target": 300}
    made = league.seasons.filter(name="Autumn", format="swiss", divisions__name="Silver")
    return Case(league, typed, lambda: [season.game_rules.target for season in made.all()] == [300])


def edit_season():
    season = a.running(2, rules={"target": 300})
    changed = season.league.seasons.filter(name="Summer", format="round-robin")
    typed = {"name": "Summer", "format": "swiss", "target": 100}  # the last two are frozen
    return Case(season, typed, lambda: changed.exists() and fresh(season).game_rules.target == 300)


def add_entry():
    season = a.running(2)
    typed = {"first": a.person().username, "second": "Zoe Late zoe@example.org", "team": "Latecomers", **WHY}
    return Case(season, typed, season.entries.filter(team="Latecomers", members__roster_name="Zoe Late").exists)


def start():
    season = a.season_of(2)
    return Case(season, {}, season.rounds.exists)


def next_season():
    season = a.finish(a.running(2))
    return Case(season, {}, lambda: Entry.objects.filter(season__previous=season).count() == 2)


def resend_invitations():
    season, guest_of_honour = a.season_of(1), a.person()
    entering.sign_up(a.person(), season, guest_of_honour)
    return Case(season, {}, lambda: guest_of_honour.notices.count() == 2)


def back_to_entries():
    season = a.running(3)
    return Case(season, WHY, lambda: fresh(season).status == "entering" and not season.rounds.exists())


def delete_season():
    season = a.season_of(2)
    return Case(season, WHY, lambda: not season.league.seasons.exists())


def end_season():
    season = a.running(4)
    return Case(season, WHY, lambda: fresh(season).status == "finished")


def approve():
    entry = entering.sign_up(a.person(), a.season_of(1, admission="approval"))
    return Case(entry, {}, lambda: fresh(entry).status == "active")


def move():
    season = a.season_of(1, divisions=("Gold", "Silver"))
    entry, lower = season.entries.get(), season.divisions.last()
    return Case(entry, {"division": lower.pk}, lambda: fresh(entry).division == lower)


def remove():
    entry = a.running(2).entries.first()
    return Case(entry, WHY, lambda: fresh(entry).is_withdrawn)


def replace():
    member, newcomer = a.running(2).members.last(), a.person()
    return Case(member, {"newcomer": newcomer.username, **WHY}, lambda: fresh(member).invited == newcomer)


def publish():
    round_ = a.start(a.season_of(2)).rounds.get()
    return Case(round_, {}, lambda: fresh(round_).status == "open")


def close():
    round_ = a.rule(a.unplayed(a.running(2, automatic=False))[0]).round
    return Case(round_, {}, lambda: fresh(round_).status == "closed")


def dates():
    round_ = _fixture().round
    return Case(round_, {"play_by": "2150-01-02", **WHY}, lambda: fresh(round_).play_by == date(2150, 1, 2))


def swap():
    round_ = a.start(a.season_of(4, "swiss")).rounds.get()
    ((one,), (stays,)), ((other,), _) = (fixture.side_entries() for fixture in round_.fixtures.all())
    meeting = round_.fixtures.filter(places__entry=stays).filter(places__entry=other)
    return Case(round_, {"one": one.pk, "other": other.pk}, meeting.exists)


def correct():
    fixture = _fixture()
    return Case(fixture, {"points_0": -40, "points_1": 510, **WHY}, lambda: fresh(fixture).points == [-40, 510])


def forfeit():
    fixture = _fixture()
    both = [entry.pk for (entry,) in fixture.side_entries()]
    return Case(fixture, {"entries": both, **WHY}, lambda: fresh(fixture).places.filter(forfeited=True).count() == 4)


def void():
    fixture = _fixture()
    return Case(fixture, WHY, lambda: fresh(fixture).outcome == "void")


def restore():
    fixture = a.unplayed(a.running(2, automatic=False))[0]
    recording.void(a.organiser_of(fixture), fixture, "A slip")
    return Case(fixture, WHY, lambda: fresh(fixture).is_pending)


def substitute():
    fixture, player = _fixture(), a.person()
    place = fixture.places.first()
    return Case(fixture, {"place": place.pk, "player": player.username, **WHY}, lambda: fresh(place).player == player)


def add_member():
    league, newcomer = a.season_of(1).league, a.person()
    return league, {"player": newcomer.username}, lambda: is_member(newcomer, league)


def reset_link():
    league = a.season_of(1).league
    return league, {}, lambda: fresh(league).invite_token != league.invite_token


def make_organiser():
    membership = a.season_of(1).league.memberships.last()
    return membership, {}, lambda: membership.player in membership.league.organisers.all()


def remove_member():
    league, player = a.season_of(1).league, a.person()
    join(player, league)
    return league.memberships.get(player=player), WHY, lambda: not is_member(player, league)


CASES = {
    case.__name__.replace("_", "-"): case
    for case in (
        *(edit_league, announce, remove_announcement, new_season, edit_season, add_entry, start, next_season, approve),
        *(move, remove, replace, publish, close, dates, swap, correct, forfeit, void, restore, substitute),
        *(resend_invitations, back_to_entries, delete_season, end_season),
        *(add_member, reset_link, make_organiser, remove_member),
    )
}


@pytest.mark.parametrize("name", ORGANISER_STEPS)
def test_a_step_is_for_the_leagues_organisers_and_the_staff_alone(name):
    subject, typed, done = CASES[name]()
    league, staff, rival = subject.league, a.person(is_staff=True), a.organiser_of(a.league_of(name="Rivals"))
    organiser, member = a.organiser_of(league), league.seasons.first().members.first().player
    url, admin_url = (
        step_url(name, subject),
        reverse(f"admin:seasons_{subject._meta.model_name}_step", args=[subject.pk, name]),
    )
    sent, before = form_in(page(organiser, url)) | typed, everything()

    for outsider in member, rival, a.person():
        client = client_for(outsider)
        assert client.get(url).status_code == client.post(url, sent).status_code == 403
    for visitor in None, guest():
        assert client_for(visitor).post(url, sent).url.startswith(reverse("account_login"))
    assert client_for(organiser).post(admin_url, sent).url.startswith(reverse("admin:login"))
    assert everything() == before
    assert not done()

    for actor, address in (organiser, url), (staff, url), (staff, admin_url):
        with transaction.atomic():
            response = submit(actor, address, **typed)
            assert response.status_code == 302, errors_in(response)
            assert done()
            new = league.log.filter(pk__gt=before[LogEntry][-1]["id"])
            assert new.filter(actor=actor, reason=typed.get("reason", "")).exists()
            page(actor, response.url)
            transaction.set_rollback(True)


def test_a_ruling_needs_a_reason():
    fixture = _fixture()
    assert "required" in errors_in(submit(a.organiser_of(fixture), step_url("void", fixture), reason=" "))
    assert fresh(fixture).is_pending


@pytest.mark.parametrize("route", ["new-league", "admin:seasons_league_add"])
def test_a_site_can_leave_it_to_staff_to_create_leagues_and_name_their_organisers(route, settings):
    settings.MEMBER_LEAGUES = False
    url, olive, staff = reverse(route), a.person("Olive"), a.person(is_staff=True)
    season, typed = a.season_of(1), {"name": "Tuesday League", "organisers": "olive"}
    for outsider in a.organiser_of(season), season.members.first().player, olive, None:
        assert client_for(outsider).post(url, typed).status_code in (302, 403)
    assert "no member called Nobody" in submit(staff, url, name="Other", organisers="Nobody").text
    assert League.objects.count() == 1

    submit(staff, url, **typed)
    league = League.objects.get(slug="tuesday-league-2")
    assert (list(league.organisers.all()), league.log.get().actor) == ([olive], staff)
    assert form_in(page(staff, reverse("admin:seasons_league_change", args=[league.pk])))["organisers"] == "Olive"


def test_an_organiser_cannot_rewrite_the_list_of_organisers():
    league = a.league_of()
    organiser = a.organiser_of(league)
    submit(organiser, step_url("edit-league", league), organisers=a.person().username)
    assert list(league.organisers.all()) == [organiser]


def test_staff_can_read_every_list_and_row_in_the_admin():
    season, staff = a.running(2), a.person(is_staff=True)
    setup.announce(staff, season.league, "Welcome")
    for model in (model for model in admin.site._registry if model._meta.app_label == "seasons"):
        route = f"admin:seasons_{model._meta.model_name}"
        page(staff, reverse(f"{route}_changelist"))
        page(staff, reverse(f"{route}_change", args=[model.objects.first().pk]))
    page(staff, reverse("admin:seasons_fixture_changelist"), data={"round__season__id__exact": season.pk})


@pytest.mark.parametrize(("name", "lookup"), [("fixture", "round__season"), ("round", "season"), ("entry", "season")])
def test_the_admin_tells_apart_two_seasons_of_one_name(name, lookup):
    season, staff = a.running(2), a.person(is_staff=True)
    a.running(2, league=a.league_of(name="Rivals"))
    for query in {f"{lookup}__id__exact": season.pk}, {f"{lookup}__league__id__exact": season.league.pk}:
        html = page(staff, reverse(f"admin:seasons_{name}_changelist"), data=query)
        assert "Rivals: Spring" in html
        assert ['"field-league">Tuesday League' in html, '"field-league">Rivals' in html] == [True, False]
        assert "icon-no" not in html


def test_the_admin_takes_a_step_only_on_its_own_kind_of_row():
    url = reverse("admin:seasons_league_step", args=[_fixture().pk, "void"])
    assert client_for(a.person(is_staff=True)).post(url, WHY).status_code == 404
