"""A league's all-time table."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.seasons.club.all_time import all_time
from leagues.seasons.club.signals import History, league_history_requested
from leagues.seasons.entries import invitations
from leagues.seasons.models import Member
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import page

pytestmark = pytest.mark.django_db


def by_people(records):
    return {frozenset(it.players): (*it.tally, it.line.difference) for it in records}


def from_standings(season):
    people = (frozenset(member.player for member in row.entry.members.all()) for row in a.rows_of(season))
    return dict(
        zip(people, ((it.wins, it.draws, it.losses, it.line.difference) for it in a.rows_of(season)), strict=True)
    )


@pytest.mark.parametrize("format", ["round-robin", "rotation"])
def test_one_seasons_table_agrees_with_its_standings(format):
    season = a.running(4, format)
    first = a.unplayed(season)[0]
    recording.forfeit(a.organiser_of(season), first, [first.places.first().entry], "Did not come")
    found = all_time(a.finish(season).league)
    assert by_people(found.players if format == "rotation" else found.partners) == from_standings(season)
    assert [title.champion for title in found.titles] == [a.rows_of(season)[0].entry.name]


def test_a_game_counts_for_those_who_played_it():
    season, sub, newcomer = a.running(2, "double-round-robin"), a.person(), a.person()
    (fixture,), organiser = a.unplayed(season), a.organiser_of(season)
    absent, leaver, partner, _ = a.players_at(fixture)
    arranging.substitute(organiser, fixture, fixture.places.first(), sub, "Ill")
    a.rule(fixture, [500, 300])
    invitations.replace_member(organiser, place := season.members.get(player=leaver), Member(invited=newcomer), "Moved")
    invitations.accept(newcomer, place)
    found = all_time(season.league)
    played = {it.players[0] for it in found.players}
    assert played & {absent, sub, leaver, newcomer} == {sub, leaver}
    assert by_people(found.partners)[frozenset({sub, partner})] == (1, 0, 0, 200)


def test_a_duplicate_round_counts_only_once_it_closes_and_then_by_matchpoints():
    season = a.running(4, duplicate_hands=2)
    first, second = a.unplayed(season)
    a.play(first)
    assert all_time(season.league) == ([], [], [])
    a.play(second)
    assert by_people(all_time(season.league).partners) == from_standings(season)


def test_other_events_are_merged_in():
    season = a.finish(a.running(2))
    ann, bob, cy, di = (member.player for member in season.members.all())
    games = [(((cy.pk, di.pk), (ann.pk, bob.pk)), (500, 450), 0), (((cy.pk, di.pk), (ann.pk,)), (), 0)]
    titles = [("Friday Knockout", "/tournaments/1/", date(2199, 1, 1), "The Aces", (di.pk, cy.pk))]

    def tell(league, **kwargs):
        return History(games, titles)

    league_history_requested.connect(tell)
    try:
        found, shown = all_time(season.league), page(None, reverse("league-all-time", args=[season.league.slug]))
    finally:
        league_history_requested.disconnect(tell)
    assert [(it.players, it.tally, it.line.difference, it.titles) for it in found.partners] == [
        ([cy, di], [2, 0, 1], -150, 1),
        ([ann, bob], [1, 0, 1], 150, 1),
    ]
    assert by_people(found.players)[frozenset({ann})] == (1, 0, 2, 150)
    assert [title.event for title in found.titles] == ["Friday Knockout", "Spring, Main"]
    assert "The Aces" in shown


def test_more_seasons_take_no_more_queries():
    league, counts = a.league_of(), []
    for entries in 2, 3:
        a.finish(a.running(entries, league=league, knockout=2))
        with CaptureQueriesContext(connection) as queries:
            for name in "league-all-time", "league-members":
                page(None, reverse(name, args=[league.slug]))
        counts.append(len(queries))
    assert counts[0] == counts[1]
