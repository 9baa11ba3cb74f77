"""Fixtures that are really played: their results, and duplicate's secrets."""

import json

import pytest
from django.urls import reverse

from games.live.refusals import Refused
from games.tables.models import Table
from games.tables.seats.leaving import leave, resign, take_back
from games.tables.storage.secrecy import secrets_released
from leagues.seasons.entries import entering
from leagues.seasons.models import Outcome
from leagues.seasons.results import recording
from leagues.seasons.results.open_play import close_round
from leagues.seasons.schedule import arranging, rounds
from leagues.seasons.tasks import record_results
from tests.games.tables.builders import act, client_for, latest, play_to_end, play_to_the_lead
from tests.leagues.seasons.builders import (
    finish,
    organiser_of,
    person,
    play,
    players_at,
    publish,
    rows_of,
    rule,
    running,
    seat,
    unplayed,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("signal_arrives", [True, False])
def test_a_table_records_its_own_result_once(signal_arrives, django_capture_on_commit_callbacks):
    season = running(4)
    fixture = unplayed(season)[0]
    table = seat(fixture)
    with django_capture_on_commit_callbacks(execute=signal_arrives):
        state = play_to_end(table)
    fixture.refresh_from_db()
    assert fixture.is_pending != signal_arrives

    record_results()
    record_results(table.id)
    fixture.refresh_from_db()
    assert (fixture.outcome, fixture.winner) == (Outcome.PLAYED, state.winner)
    assert fixture.points == list(state.game.standing.totals)
    assert season.league.log.filter(actor=None, url=fixture.get_absolute_url()).count() == 1
    assert sum(row.played for row in rows_of(season)) == 2


def test_an_interrupted_fixture_resumes_and_is_never_dealt_again(timeline):
    (fixture,) = unplayed(running(2))
    before = play_to_the_lead(seat(fixture))
    for player in players_at(fixture):
        leave(before.id, player)
    for _ in range(3):
        timeline.skip(days=1)
        timeline.wait(8)
    record_results()
    for player in players_at(fixture):
        take_back(before.id, player)
    resumed = seat(fixture)
    assert (resumed.id, resumed.game, resumed.is_over) == (before.id, before.game, False)
    with pytest.raises(Refused, match="not dealt again"):
        recording.report(players_at(fixture)[0], fixture, [500, 0])
    play(fixture)
    assert fixture.outcome == Outcome.PLAYED
    assert Table.objects.count() == 1


def test_a_fixture_whose_players_all_lose_their_connections_waits_for_them(timeline):
    (fixture,) = unplayed(running(2))
    table = play_to_the_lead(seat(fixture))
    for _ in range(60):  # more turns than the game has left
        timeline.skip(minutes=2)
        timeline.wait(4)
    assert not latest(table).is_over


def test_a_ruling_stops_a_live_game_which_then_cannot_be_dealt_again():
    fixture = unplayed(running(4))[0]
    table = seat(fixture)
    rule(fixture, [500, 100])
    record_results()
    assert latest(table).is_over
    with pytest.raises(Refused, match="never dealt again"):
        recording.restore(organiser_of(fixture), fixture, "Mistake")
    assert fixture.points == [500, 100]


def test_a_ruling_can_be_undone_back_to_what_the_table_played_to():
    fixture = unplayed(running(4))[0]
    state = play(fixture)
    recording.void(organiser_of(fixture), fixture, "Complaint")
    recording.restore(organiser_of(fixture), fixture, "Complaint withdrawn")
    assert (fixture.outcome, fixture.points) == (Outcome.PLAYED, list(state.game.standing.totals))


def test_a_round_cannot_close_over_a_live_game_even_of_an_entry_that_has_withdrawn():
    season = running(2, automatic=False)
    (fixture,) = unplayed(season)
    seat(fixture)
    entering.withdraw(None, season.entries.last(), "Moved away")
    with pytest.raises(Refused, match="still being played"):
        rounds.close(organiser_of(season), fixture.round)
    play(fixture)
    rounds.close(organiser_of(season), fixture.round)
    season.refresh_from_db()
    assert season.status == "finished"


@pytest.mark.parametrize("automatic", [True, False])
def test_a_round_closes_over_a_finished_game_whose_signal_was_lost(automatic):
    season = running(2, automatic=automatic)
    (fixture,) = unplayed(season)
    play_to_end(seat(fixture))
    close_round(organiser_of(season), fixture.round)
    fixture.refresh_from_db()
    assert (fixture.outcome, fixture.round.status) == (Outcome.PLAYED, "closed")


def test_the_tables_of_a_duplicate_round_get_the_same_deals_and_the_next_round_gets_others():
    season = running(4, duplicate_hands=2, rules={})
    one, other = map(seat, unplayed(season))
    assert one.game.hand == other.game.hand
    ends = [play(fixture) for fixture in unplayed(season)]
    assert [len(state.game.sheet) for state in ends] == [2, 2]
    assert ends[0].game == ends[1].game
    assert [(row.form, row.line.percentage) for row in rows_of(season)] == [("D", 50)] * 4
    publish(season)
    assert seat(unplayed(season)[0]).game.hand.held != one.game.hand.held


def test_a_duplicate_table_keeps_its_secrets_until_the_round_closes(sockets):
    season = running(4, duplicate_hands=1)
    early, late = unplayed(season)
    table, seed = seat(early), early.round.seed
    player, rival = client_for(players_at(early)[0]), client_for(players_at(late)[0])
    staff = client_for(person(is_staff=True, is_superuser=True))

    def socket_opens():
        socket = sockets.open(f"/ws/tables/{table.id}", rival)
        sockets.opened[-1].close()
        return socket is not None

    def ways_in():
        return [
            rival.get(f"/tables/{table.id}/").status_code == 200,
            socket_opens(),
            secrets_released(Table.objects.get(pk=table.id)),
            json.loads(player.get(reverse("download-data")).getvalue())["games"][0]["record"] is not None,
            seed in staff.get(reverse("admin:tables_table_change", args=[table.id])).text,
        ]

    assert ways_in() == [False] * 5
    play(early)
    assert ways_in() == [False] * 5
    assert early.shown_points is None
    assert seed not in staff.get(reverse("admin:seasons_round_change", args=[early.round_id])).text
    play(late)
    assert ways_in() == [True] * 5


def test_nobody_sits_at_two_tables_of_a_duplicate_round():
    season = running(5, duplicate_hands=1)
    organiser, reserve = organiser_of(season), person()
    early, late = unplayed(season)
    replaced = players_at(early)[0]
    arranging.substitute(organiser, early, early.places.first(), reserve, "Ill")
    arranging.substitute(organiser, late, late.places.first(), replaced, "Better now")
    with pytest.raises(Refused, match="already has a seat"):
        arranging.substitute(organiser, early, early.places.first(), None, "Back")
    play(early)
    recording.void(organiser, early, "Complaint")
    for player in players_at(early):
        with pytest.raises(Refused, match="already has a seat"):
            arranging.substitute(organiser, late, late.places.last(), player, "Ill")


def test_giving_up_a_duplicate_game_is_a_forfeit():
    season = running(4, duplicate_hands=2)
    fixture = unplayed(season)[0]
    table = play_to_the_lead(seat(fixture))
    for player in players_at(fixture)[::2]:
        resign(table.id, player)
    record_results()
    play(unplayed(season)[0])
    lines = {row.entry: (row.form, row.line.percentage, row.line.scored) for row in rows_of(season)}
    assert [lines[side[0]] for side in fixture.side_entries()] == [("L", 0, 0), ("W", 50, 0)]


@pytest.mark.parametrize(("format", "knockout"), [("round-robin", 0), ("swiss", 2)])
def test_a_duplicate_season_is_won_on_matchpoints(format, knockout):
    season = running(5, format, duplicate_hands=1, knockout=knockout)
    organiser = organiser_of(season)
    bold, plain = unplayed(season)
    table = seat(bold)
    (losers,) = bold.side_entries()[table.to_act % 2]
    act(table, "look, bid 13")
    play(bold)
    play(plain)
    assert sorted(row.line.percentage for row in rows_of(season) if row.line.scored) == [0, 0, 100, 100]
    assert next(row.form for row in rows_of(season) if row.entry == losers) == "L"
    with pytest.raises(Refused, match="hand by hand"):
        rule(bold)
    recording.void(organiser, bold, "Complaint")
    recording.restore(organiser, bold, "Complaint withdrawn")
    publish(season)
    entering.withdraw(organiser, losers, "Moved away")

    def settle(fixture):
        if fixture.round.is_knockout:
            assert seat(fixture).spectators
            rule(fixture)
        else:
            recording.forfeit(organiser, fixture, fixture.side_entries()[1], "Did not come")
            rounds.close_if_complete(fixture.round)  # as the nightly job would

    finish(season, settle)
    *rows, last = rows_of(season)
    shares = [row.line.percentage for row in rows]
    assert (season.status, last.entry, shares) == ("finished", losers, sorted(shares, reverse=True))
    assert season.entries.get(is_champion=True) in [row.entry for row in rows[: knockout or 1]]
    assert not Table.objects.filter(secrets_held=True).exists()
