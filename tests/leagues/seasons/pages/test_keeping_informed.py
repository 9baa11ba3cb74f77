"""What organisers and players are shown, told and asked."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from leagues.seasons.entries import entering, invitations
from leagues.seasons.models import Fixture, Member
from leagues.seasons.pages.grids import brackets
from leagues.seasons.results import recording
from leagues.seasons.schedule import rounds
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import (
    attempt,
    errors_in,
    form_in,
    fresh,
    notices,
    page,
    step_url,
    submit,
    take,
    words,
)

pytestmark = pytest.mark.django_db


def test_the_organisers_box_lists_what_holds_up_a_round():
    season = a.running(8, automatic=False)
    organiser, fixtures = a.organiser_of(season), a.unplayed(season)
    late, disputed, unconfirmed, _ = fixtures
    Fixture.objects.filter(pk=late.pk).update(is_overdue=True)
    for fixture in disputed, unconfirmed:
        recording.report(a.players_at(fixture)[0], fixture, [500, 300])
    recording.dispute(a.players_at(disputed)[1], disputed, "We won")
    html = page(organiser, season.get_absolute_url())
    assert [fixture.get_absolute_url() in html for fixture in fixtures] == [True, True, True, False]
    assert all(state in html for state in ("Overdue", "Disputed", "To confirm"))
    assert "waiting to be closed" not in html

    for fixture in fixtures:
        a.rule(fixture)
    assert "waiting to be closed: Round 1" in words(organiser, season)
    assert not fresh(disputed).is_disputed


def test_before_the_start_the_box_counts_entries_and_acceptances():
    season = a.season_of(1)
    entering.sign_up(a.person(), season, a.person())
    shown = words(a.organiser_of(season), season)
    assert all(part in shown for part in ("2 entries so far", "3 of 4", "Resend the invitations"))


def test_a_new_season_starts_a_week_ahead():
    league = a.league_of()
    offered = form_in(page(a.organiser_of(league), step_url("new-season", league)))
    assert offered["starts_on"] == str(timezone.localdate() + timedelta(days=7))


@pytest.mark.parametrize("name", ["void", "correct", "forfeit"])
def test_a_ruling_warns_that_it_ends_a_game_for_good(name):
    (fixture,) = a.unplayed(a.running(2))
    assert "ends it for good" in page(a.organiser_of(fixture), step_url(name, fixture))


def test_the_next_season_invites_those_who_never_took_their_place():
    season, absent = a.season_of(1), a.person()
    entering.sign_up(a.person(), season, absent)
    take(a.organiser_of(season), "next-season", a.finish(a.start(season)), name="Autumn")
    place = Member.objects.get(season__previous=season, player=None)
    assert absent.notices.filter(url=invitations.invitation_path(place)).exists()


def test_organisers_are_told_when_a_correction_undoes_their_swap():
    season = a.running(4, "swiss")
    organiser, (first, _) = a.organiser_of(season), list(map(a.rule, a.unplayed(season)))
    a.rule(first, [100, 500])
    assert not notices(organiser, "swaps are lost")
    rounds.swap(organiser, season.rounds.last(), season.entries.first(), season.entries.last())
    a.rule(first)
    assert len(notices(organiser, "swaps are lost")) == 1
    assert season.league.log.filter(text__contains="swaps are lost").count() == 1


def test_joining_saves_a_zone_only_for_those_who_have_none():
    season, first, partner, settled = a.season_of(0), a.person(), a.person(), a.person(time_zone="Europe/Paris")
    assert "data-guess-zone" in page(first, step_url("sign-up", season))
    take(first, "sign-up", season, zone="Asia/Tokyo")
    link = invitations.invitation_path(season.members.get(player=None))
    assert "data-guess-zone" in page(partner, link)
    assert "valid choice" in errors_in(submit(partner, link, zone="Nowhere"))
    submit(partner, link, zone="America/Chicago")
    take(settled, "sign-up", season, zone="Asia/Tokyo")
    zones = [member.player.time_zone for member in season.members.exclude(player=None)]
    assert zones == ["Asia/Tokyo", "America/Chicago", "Europe/Paris"]


def test_a_result_to_confirm_comes_first_and_names_the_sides():
    (fixture,) = a.unplayed(a.running(2))
    home, away, *_ = a.players_at(fixture)
    recording.report(home, fixture, [512, 340])
    shown, (one, other) = words(away, fixture), fixture.side_names()
    assert shown.index(f"{one} 512 {other} 340") < shown.index("Check in")


@pytest.mark.parametrize(
    ("size", "divisions", "names"),
    [
        (5, ["Main"], ["Quarterfinals", "Semifinals", "Final"]),
        (5, ["Three", "Two"], ["Round 2 (knockout)", "Final"]),
    ],
)
def test_knockout_rounds_are_named_where_every_division_agrees(size, divisions, names):
    season = a.finish(a.running(size, "swiss", divisions=divisions, round_count=1, knockout=8))
    assert [str(round_) for round_ in season.rounds.all()] == ["Round 1", *names]
    *_, semi_finals, final = brackets(season)[season.divisions.first()]
    assert [(it.name, it.is_current) for it in (semi_finals, final)] == [("Semifinals", False), ("Final", True)]


def test_a_drafts_new_dates_are_logged():
    round_ = a.start(a.season_of(2)).rounds.get()
    take(a.organiser_of(round_), "dates", round_, play_by="2150-01-02")
    assert "Fri, Jan 2, 2150" in round_.league.log.first().text


def test_a_late_entry_is_let_in_with_a_reason():
    season = a.running(2)
    organiser, entry = a.organiser_of(season), entering.sign_up(a.person(), season)
    assert f'href="{step_url("approve", entry)}"' in page(organiser, reverse("season-entries", args=[season.pk]))
    assert "required" in errors_in(attempt(organiser, "approve", entry))
    take(organiser, "approve", entry, reason="New in town")
    assert (fresh(entry).status, season.league.log.get(reason="New in town").actor) == ("active", organiser)
