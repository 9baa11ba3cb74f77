"""Whole seasons, from the first entry to the champion."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.presets import parse_rules
from games.live.refusals import Refused
from leagues.seasons import setup
from leagues.seasons.entries import entering
from leagues.seasons.models import Fixture, Outcome, Season
from leagues.seasons.results import recording
from tests.leagues.seasons.builders import (
    enter,
    finish,
    organiser_of,
    person,
    play,
    publish,
    rows_of,
    rule,
    running,
    season_of,
    start,
    unplayed,
)

pytestmark = pytest.mark.django_db


def champions(season):
    return list(season.entries.filter(is_champion=True))


def games_of(season, **filters):
    return Fixture.objects.filter(round__season=season, **filters).exclude(outcome=Outcome.BYE)


def meetings_in(season):
    return Counter(frozenset(side[0] for side in game.side_entries()) for game in games_of(season))


def next_of(season):
    first = season.ends_on + timedelta(1)
    return setup.next_season(organiser_of(season), season, "Summer", first, first + timedelta(70))


@pytest.mark.parametrize("knockout", [0, 4])
@pytest.mark.parametrize(
    ("format", "size", "rounds"),
    [("round-robin", 5, 5), ("double-round-robin", 5, 10), ("swiss", 7, 3), ("rotation", 9, 4)],
)
def test_a_season_with_a_correction_a_forfeit_and_a_withdrawal_reaches_a_champion(format, size, rounds, knockout):
    season = running(size, format, knockout=knockout, round_count=4 if format == "rotation" else None)
    organiser = organiser_of(season)
    corrected, forfeited, *others = unplayed(season)
    rule(corrected, [-999, 999])
    recording.forfeit(organiser, forfeited, forfeited.side_entries()[1], "Did not come")
    for fixture in others:
        rule(fixture)
    rule(corrected)
    publish(season)
    abandoned = unplayed(season)[0]
    leaver = max((place.entry for place in abandoned.places.all()), key=lambda entry: entry.pk)
    entering.withdraw(organiser, leaver, "Moved away")
    finish(season)

    rows = rows_of(season)
    assert season.status == "finished"
    assert season.rounds.filter(is_knockout=False).count() == rounds
    assert season.rounds.filter(is_knockout=True).count() == (2 if knockout else 0)
    assert season.rounds.last().play_by == season.ends_on
    assert Fixture.objects.get(pk=abandoned.pk).outcome == Outcome.FORFEIT
    assert [row.rank for row in rows] == list(range(1, size + 1))
    assert rows[-1].entry == leaver
    assert all(row.played == row.wins + row.draws + row.losses for row in rows)
    winners_a_game = 2 if format == "rotation" else 1
    ruled = games_of(season, outcome=Outcome.ENTERED, round__is_knockout=False).count()
    assert sum(row.line.scored for row in rows) == 800 * winners_a_game * ruled  # so the forfeits added none
    if "robin" in format:
        assert {row.played for row in rows} == {rounds // 5 * 4}
    if knockout:
        final = games_of(season).last()
        assert set(champions(season)) == set(final.side_entries()[final.winner])
        assert len(champions(season)) == winners_a_game
        assert not games_of(season, round__is_knockout=True, places__entry=leaver).exists()
    else:
        assert champions(season) == [rows[0].entry]


@pytest.mark.parametrize(("preset", "size"), [("two-player", 3), ("cutthroat", 7), ("solo", 5)])
def test_rules_without_partners_rotate_to_a_single_champion(preset, size):
    season = finish(running(size, "rotation", rules={"preset": preset}, round_count=2, knockout=4))
    assert season.status == "finished"
    assert len(champions(season)) == 1


def test_a_forfeit_is_a_win_and_a_loss_with_no_points_and_a_double_forfeit_is_two_losses():
    season = running(4)
    single, double = unplayed(season)
    (absent,), (present,) = single.side_entries()
    recording.forfeit(organiser_of(season), single, [absent], "Did not come")
    recording.forfeit(organiser_of(season), double, [side[0] for side in double.side_entries()], "Nobody came")
    rows = rows_of(season)
    assert rows[0].entry == present
    assert [(row.form, row.line.scored, row.line.difference) for row in rows] == [("W", 0, 0)] + [("L", 0, 0)] * 3


def test_a_draw_counts_as_played_and_a_void_game_does_not():
    season = running(4)
    drawn, voided = unplayed(season)
    rule(drawn, [400, 400])
    recording.void(organiser_of(season), voided, "Wrong rules")
    assert [(row.played, row.draws) for row in rows_of(season)] == [(1, 1), (1, 1), (0, 0), (0, 0)]


def test_a_correction_after_the_end_changes_the_champion():
    season = finish(running(2))
    first, second = season.entries.all()
    assert champions(season) == [first]
    rule(games_of(season).get(), [100, 500])
    assert champions(season) == [second]


def test_a_correction_redraws_the_knockout_until_it_is_published():
    season = running(2, knockout=2)
    first, second = season.entries.all()
    game = rule(unplayed(season)[0])
    assert season.entries.get(seed=1) == first
    rule(game, [100, 500])
    assert season.entries.get(seed=1) == second


def test_a_drawn_knockout_game_goes_to_the_better_seed_and_the_top_seed_has_the_bye():
    season = finish(running(3, knockout=4), lambda game: rule(game, [9, 9] if game.round.is_knockout else None))
    first, second, third = season.entries.all()
    bracket = Fixture.objects.filter(round__is_knockout=True)
    assert [game.side_entries() for game in bracket] == [[[first]], [[second], [third]], [[first], [second]]]
    assert champions(season) == [first]


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
def test_divisions_of_unequal_size_each_get_a_champion(format):
    season = season_of(0, format, divisions=("Premier", "First"), knockout=4)
    upper, lower = season.divisions.all()
    entries = [enter(season, division=division) for division in [upper] * 5 + [lower] * 2]
    finish(start(season))
    assert champions(season) == [entries[0], entries[5]]
    assert all(len({place.entry.division_id for place in game.places.all()}) == 1 for game in games_of(season))

    # The small division's final came a round earlier, and nothing was built on it.
    rule(games_of(season, division=lower).last(), [100, 500])
    assert champions(season) == [entries[0], entries[6]]
    with pytest.raises(Refused, match="next round of the knockout"):
        rule(games_of(season, division=upper, round__is_knockout=True).first())


def test_a_late_entry_meets_everyone_in_a_round_robin():
    season = running(4)
    late = entering.sign_up(person(), season, person())
    assert late.status == "applied"
    entering.approve(organiser_of(season), late)
    finish(season)
    assert list(meetings_in(season).values()) == [1] * 10
    assert season.rounds.last().play_by == season.ends_on


@pytest.mark.parametrize("format", ["swiss", "rotation"])
def test_a_late_entry_plays_from_the_next_round(format):
    season = running(5, format, round_count=3)
    late = enter(season)
    finish(season)
    assert sorted({place.fixture.round.number for place in late.places.all()}) == [2, 3]


def test_a_withdrawal_leaves_the_rest_of_a_round_robins_schedule_as_it_was():
    season = running(8)

    def schedule():
        return [(game.round.number, game.round.play_by, game.side_entries()) for game in games_of(season)]

    before = schedule()
    entering.withdraw(organiser_of(season), season.entries.last(), "Moved away")
    assert schedule() == before


def test_the_waiting_list_moves_up_in_order_when_a_place_comes_free():
    season = season_of(0, "rotation", cap=2)
    first, *_ = [entering.sign_up(person(), season) for _ in range(5)]

    def statuses():
        return [entry.status for entry in season.entries.all()]

    assert statuses() == ["active"] * 2 + ["waiting"] * 3
    entering.withdraw(None, first, "Busy")
    assert statuses() == ["active"] * 2 + ["waiting"] * 2
    season.cap = 3
    setup.change_season(organiser_of(season), season, ["Main"])
    assert statuses() == ["active"] * 3 + ["waiting"]


def test_the_next_season_promotes_and_relegates():
    season = running(6, divisions=("Premier", "First"), movers=1)
    with pytest.raises(Refused, match="finish first"):
        next_of(season)
    finish(season)
    upper, lower = ([row.entry.name for row in rows_of(season, level)] for level in (1, 2))
    following = next_of(season)
    assert [{entry.name for entry in division.entries.all()} for division in following.divisions.all()] == [
        {*upper[:2], lower[0]},
        {upper[2], *lower[1:]},
    ]
    assert (following.status, following.rules, champions(following)) == ("entering", season.rules, [])
    assert enter(following).division.name == "First"
    assert start(following).rounds.exists()
    with pytest.raises(Refused, match="already been made"):
        next_of(season)


def test_those_who_withdrew_or_closed_their_accounts_are_not_entered_in_the_next_season():
    season = running(4, "rotation")
    *staying, closed, leaver = season.entries.all()
    entering.withdraw(None, leaver, "Busy")
    finish(season)
    player = closed.members.get().player
    player.deleted_at = timezone.now()
    player.save()
    assert {entry.name for entry in next_of(season).entries.all()} == {entry.name for entry in staying}


@pytest.mark.parametrize(
    "change", [{"rules": parse_rules({"preset": "classic"}).options()}, {"format": "swiss"}, {"knockout": 2}]
)
def test_the_rules_and_format_are_frozen_at_the_start(change):
    season = running(2)
    season.name = "Renamed"
    setup.change_season(organiser_of(season), season, ["Main"])
    vars(season).update(change)
    with pytest.raises(Refused, match="frozen"):
        setup.change_season(organiser_of(season), season, ["Main"])
    assert Season.objects.get().name == "Renamed"
    assert play(unplayed(season)[0]).rules == parse_rules({"fixed_hands": 1})
