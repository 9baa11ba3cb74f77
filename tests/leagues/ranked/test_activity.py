from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from games.tables.models import Status, Table
from games.tables.terms import RANKED, RATED_TOURNAMENT
from leagues.ranked import activity, queueing
from leagues.ranked.matchmaker import forget_old_messages
from leagues.ranked.models import ChallengeGame, Ticket, Wait
from leagues.ranked.web.fragments import offers
from leagues.ratings.models import Pool, RatedGame
from tests.games.tables.builders import client_for, member
from tests.games.tables.pages import words_in
from tests.leagues.ranked.queues import ago, all_accept, matched, members, pair_up, queue_up


def games_at(hour, minute=0, days=range(1, 7), each=5, pool=Pool.PEOPLE, kind=RANKED.kind, void=False):
    """Finished games that began at this time in UTC, so many days ago."""
    today = timezone.now().astimezone(UTC).replace(hour=hour, minute=minute)
    starts = [today - timedelta(days=day) for day in days] * each
    tables = Table.objects.bulk_create(
        Table(rules={}, snapshot={}, kind=kind, status=Status.FINISHED, created_at=at, ended_at=at) for at in starts
    )
    RatedGame.objects.bulk_create(RatedGame(table=table, pool=pool, void=void) for table in tables)
    cache.clear()
    return tables


def page(player=None, name="ranked", **query):
    return words_in(client_for(player).get(reverse(name), query).text)


def test_a_quiet_site_says_that_there_is_too_little_to_tell(db):
    assert "made 0 games in the last four weeks. That is too little to tell" in page()
    games_at(20, days=[1], each=40)
    assert "made 40 games in the last four weeks. That is too little to tell" in page(), "one evening is no pattern"


def test_the_busiest_hours_are_in_the_readers_zone_or_else_the_devices(db):
    games_at(18, 40)
    games_at(3, each=1)
    assert "Busiest from 5 PM to 8 PM : 30 of the queue's 36 games" in page().replace("PM:", "PM :")
    assert "from 11 PM to 2 AM" in page(name="ranked-activity", zone="Asia/Kolkata")  # 18:40 is ten past midnight
    assert "from 2 AM to 5 AM" in page(member(time_zone="Asia/Tokyo"), "ranked-activity", zone="Asia/Kolkata")
    assert "in UTC time" in page(name="ranked-activity", zone="../nowhere")


def test_only_the_queues_own_recent_games_count(db):
    games_at(9, pool=Pool.BOTS)
    games_at(9, kind=RATED_TOURNAMENT.kind)
    games_at(9, void=True)
    games_at(9, days=[30])
    ChallengeGame.objects.bulk_create(ChallengeGame(table=table) for table in games_at(9, pool=Pool.PAIRS))
    games_at(9, days=[1], each=2)
    assert activity.busy_hours(ZoneInfo("UTC")).total == 2


def test_waits_are_noted_for_those_who_got_a_game_and_those_who_gave_up(short, timeline):
    *four, patient, hasty = members(6)
    queue_up([patient, hasty], short)
    queueing.cancel(hasty)
    timeline.traveller.shift(200)
    queueing.cancel(patient)
    queue_up(four, short)
    timeline.traveller.shift(45)
    all_accept(matched(four, short))
    assert sorted(Wait.objects.values_list("seconds", "got_a_game")) == [(45, True)] * 4 + [(200, False)]
    assert "Short, alone 4 got a game, and 1 gave up. Too few to tell" in page()

    more = [10] * 6 + [9000] * 9 + [50]
    Wait.objects.bulk_create(Wait(rule_set=short, paired=False, seconds=wait, got_a_game=True) for wait in more)
    cache.clear()
    assert "20 got a game, and 1 gave up. Typically 50 s" in page()
    Wait.objects.update(at=ago(8 * 24 * 3600))
    forget_old_messages()
    assert not Wait.objects.exists()


def test_the_figures_are_read_once_for_every_reader_and_zone(db, django_assert_num_queries):
    with django_assert_num_queries(2):
        for zone in "UTC", "Europe/Paris":
            activity.recent_waits(), activity.busy_hours(ZoneInfo(zone))


def test_a_pair_that_asked_for_bots_is_not_counted_as_queueing(short):
    ann, bob, cat = members(3)
    pair_up(ann, bob)
    queueing.play_bots(ann, short.pk, "easy")
    queueing.join(cat, short.pk)
    assert Ticket.objects.count() == 3
    assert [(offer.alone, offer.pairs) for offer in offers() if offer.id == short.pk] == [(1, 0)]
