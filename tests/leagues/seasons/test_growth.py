"""What keeps a large league quick. The times are in tests/benchmarks/leagues.py."""

import re
from collections import Counter
from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.models.signals import post_init
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.seasons import nightly
from leagues.seasons.entries import entering, importing
from leagues.seasons.models import Fixture, Outcome, Place
from leagues.seasons.standings import group_results
from tests.games.tables.builders import client_for
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import page, step_url
from tests.leagues.seasons.crowds import crowded_season, play_rounds, roster_of

pytestmark = pytest.mark.django_db


def under_way(entries, rounds, format="round-robin"):
    season = a.start(crowded_season(entries, format))
    play_rounds(season, rounds)
    return season


def queries_of(work, *arguments):
    with CaptureQueriesContext(connection) as queries:
        work(*arguments)
    return len(queries)


@contextmanager
def models_built():
    built = Counter()

    def count(sender, **_):
        built[sender] += 1

    post_init.connect(count)
    try:
        yield built
    finally:
        post_init.disconnect(count)


def meetings_in(season):
    games = Fixture.objects.filter(round__season=season).exclude(outcome=Outcome.BYE).prefetch_related("places")
    return Counter(frozenset(place.entry_id for place in game.places.all()) for game in games)


@pytest.mark.parametrize("name", ["season", "season-standings-csv", "season-results-csv"])
def test_a_seasons_results_are_read_without_a_model_for_each(name):
    season = under_way(4, 2)
    with models_built() as built:
        page(None, reverse(name, args=[season.pk]))
    assert (built[Fixture], built[Place]) == (0, 0)


def test_a_large_crosstable_is_in_pages_that_show_each_game_twice_and_open_at_ones_own_place():
    season = under_way(34, 2)
    url = reverse("season-crosstable", args=[season.pk])

    def places(player, query=""):
        return list(map(int, re.findall(r'<th scope="row">(\d+)\.', page(player, url + query))))

    links = re.findall(r'href="(\?from=\d+)"', page(None, url))
    assert [places(None, link) for link in links] == [[*range(1, 31)], [*range(31, 35)]]
    games = Counter(re.findall(r'class="mark \w" href="([^"]+)"', "".join(page(None, url + link) for link in links)))
    assert games == {game.get_absolute_url(): 2 for game in Fixture.objects.filter(outcome=Outcome.PLAYED)}

    last = a.rows_of(season)[-1].entry.members.first().player
    assert (places(last)[0], places(last, "?from=1")[0], places(None, "?from=%00")[0]) == (31, 1, 1)


@pytest.mark.parametrize("entries", [0, 4])
def test_a_small_crosstable_is_one_page(entries):
    assert "?from=" not in page(None, reverse("season-crosstable", args=[a.season_of(entries).pk]))


def test_a_night_that_flags_one_round_and_opens_the_next_takes_the_same_queries_at_any_size(time_machine, mailoutbox):
    counts = []
    for entries in 4, 12:
        season = under_way(entries, 1)
        time_machine.move_to(a.publish(season).deadline)
        mailoutbox.clear()
        counts.append(queries_of(nightly.keep_up, season))
        assert len(mailoutbox) == 2 * 2 * entries + 1  # both to each player, and one to the organiser
    assert counts[0] == counts[1]


def test_a_roster_takes_the_same_queries_at_any_length(settings):
    settings.EMAIL_BACKEND = "games.players.outbox.OutboxBackend"
    counts = []
    for players in 2, 40:
        season = a.season_of(0, divisions=["A", "B"], cap=15)
        counts.append(queries_of(importing.import_roster, a.organiser_of(season), season, roster_of(players)))
    assert counts[0] == counts[1]
    assert list(season.entries.values_list("division__name", "status")) == [
        *((name, "active") for name in "ABABABABABABABA"),
        *[(None, "waiting")] * 5,
    ]


@pytest.mark.parametrize(("format", "legs"), [("round-robin", 1), ("double-round-robin", 2)])
def test_a_late_entry_moves_the_drafted_games_and_makes_only_its_own(format, legs):
    season = under_way(5, 2, format)
    games = Fixture.objects.exclude(outcome=Outcome.BYE)
    before = set(games.all())
    late = a.enter(season)
    assert set(games.exclude(places__entry=late)) == before
    assert list(meetings_in(season).values()) == [legs] * 15
    assert [round_.number for round_ in season.rounds.all()] == list(range(1, 3 + 5 * legs))
    a.finish(season)
    assert {row.played for row in a.rows_of(season)} == {5 * legs}
    if legs == 2:  # a return game swaps the seats
        assert len({result.sides for result in group_results(season) if len(result.sides) == 2}) == 30


def test_a_late_entry_that_leaves_again_leaves_none_of_its_games():
    season = under_way(4, 1)
    before = meetings_in(season)
    entering.withdraw(None, a.enter(season), "Changed their minds")
    assert (meetings_in(season), season.rounds.count()) == (before, 3)


def test_a_page_from_before_a_late_entry_cannot_publish_the_new_pairings():
    season = under_way(4, 1)
    stale = step_url("publish", season.rounds.get(number=2))
    a.enter(season)
    assert client_for(a.organiser_of(season)).post(stale).status_code == 404
    assert season.rounds.get(number=2).status == "draft"


def test_a_crowd_that_waits_for_a_late_entry_is_given_no_byes():
    season = under_way(20, 18)
    a.enter(season)
    assert list(meetings_in(season).values()) == [1] * 210
    byes = Counter(Fixture.objects.filter(outcome=Outcome.BYE).values_list("round", flat=True))
    assert max(byes.values(), default=0) <= 16
