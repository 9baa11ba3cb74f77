from random import Random

import pytest

from games.live.refusals import Refused
from games.tables.models import Kind
from games.tables.seats import hosting, leaving, seating
from games.tables.storage.audit import audit
from leagues.seasons.entries import entering
from leagues.seasons.models import Fixture
from leagues.seasons.results import open_play, recording
from leagues.seasons.tasks import record_results
from tests.games.replays.games import play_at_random
from tests.games.tables.builders import act, play_to_end, table_of
from tests.leagues.seasons.builders import (
    enter,
    finish,
    organiser_of,
    person,
    publish,
    rows_of,
    rule,
    running,
    season_of,
    start,
)

pytestmark = pytest.mark.django_db


def players_in(season):
    return [member.player for member in season.members.all()]


def game_among(*players, **options):
    """Seats 1 and 3 win, as seat 0 bids every trick."""
    table = play_to_end(act(table_of(*players, fixed_hands=1, **options), "look, bid 13"))
    record_results(table.id)
    return Fixture.objects.filter(table=table.id).first()


@pytest.mark.parametrize("knockout", [0, 2])
def test_a_season_of_open_play_is_ranked_by_rating_and_reaches_a_champion(knockout):
    season = running(5, "open", knockout=knockout)
    organiser = organiser_of(season)
    ann, bob, cat, dan, eli = players_in(season)
    entries = list(season.entries.all())
    game_among(ann, bob, cat, dan)
    rule(game_among(bob, cat, ann, eli), [500, 100])
    recording.forfeit(organiser, game_among(ann, eli, cat, dan), [entries[4]], "Had help")
    entering.withdraw(organiser, entries[4], "Moved away")
    record_results()
    open_play.close_round(organiser, season.rounds.get())
    finish(season)

    rows = rows_of(season)
    ratings = [row.line.rating for row in rows[:-1]]
    assert (rows[0].entry, rows[0].form, rows[-1].entry) == (entries[1], "WW", entries[4])
    assert ratings == sorted(ratings, reverse=True)
    assert (season.status, season.rounds.last().play_by) == ("finished", season.ends_on)
    final = Fixture.objects.last()
    winners = final.side_entries()[final.winner] if knockout else [entries[1]]
    assert set(season.entries.filter(is_champion=True)) == set(winners)


def test_only_games_among_one_divisions_members_on_the_seasons_rules_count():
    season = running(8, "open", divisions=("Premier", "First"))
    upper, lower = players_in(season)[::2], players_in(season)[1::2]
    # They share a division elsewhere, which is nothing to this season.
    elsewhere = season_of(0, "open")
    for player in players_in(season):
        enter(elsewhere, player)
    assert game_among(*upper[:3], person()) is None
    assert game_among(*upper[:2], *lower[:2]) is None
    assert game_among(*upper, nil=50) is None
    assert game_among(*lower).division.name == "First"


def test_a_game_begun_before_the_round_or_before_a_player_entered_does_not_count():
    season = start(season_of(4, "open"))
    players, newcomer = players_in(season), person()
    too_soon = table_of(*players, fixed_hands=1)
    publish(season)
    too_new = table_of(*players[:3], newcomer, fixed_hands=1)
    assert entering.sign_up(newcomer, season).status == "active"
    play_to_end(too_soon)
    play_to_end(too_new)
    record_results()
    assert not Fixture.objects.exists()


def test_a_game_that_a_bot_began_for_a_member_does_not_count():
    ann, bob, cat, dan = players_in(running(4, "open", rules={"fixed_hands": 2}))
    table = hosting.offer_seat(table_of(ann, bob, cat, "expert", fixed_hands=2).id, ann, 3, True)
    seating.sit(table.id, dan, 3)
    assert play_at_random(table, Random(1))[-1].seat_of(dan.pk) == 3
    record_results()
    assert not Fixture.objects.exists()


def test_a_game_counts_though_a_bot_was_removed_before_it_and_another_held_a_seat_during_it():
    ann, bob, cat, dan = players_in(running(4, "open"))
    table = hosting.remove(table_of(ann, bob, "easy", fixed_hands=1).id, ann, 2, None)
    seating.sit(table.id, cat, 2)
    seating.sit(table.id, dan, 3)
    leaving.leave(table.id, dan)
    play_at_random(leaving.take_back(table.id, dan), Random(1))
    record_results()
    assert Fixture.objects.get().table_id == table.id


def test_open_play_cannot_close_over_a_live_game_and_counts_it_when_its_signal_is_lost():
    season = running(4, "open")
    table = table_of(*players_in(season), fixed_hands=1)
    with pytest.raises(Refused, match="still being played"):
        open_play.close_round(None, season.rounds.get())
    play_to_end(table)
    open_play.close_round(None, season.rounds.get())
    assert [row.played for row in rows_of(season)] == [1] * 4


def test_counting_a_game_is_an_entry_in_its_log():
    season = running(4, "open")
    table = game_among(*players_in(season)).table
    assert table.moves.values_list("kind", "text").last() == (Kind.EVENT, season.league.slug)
    assert (table.event_tag, table.public, table.version) == (season.league.slug, True, table.moves.count())
    assert audit(table.pk) == []
