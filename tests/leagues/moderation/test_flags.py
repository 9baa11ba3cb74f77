from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.moderation.decisions import dismiss
from leagues.moderation.flags import QUIET, WINDOW
from leagues.moderation.meetings import LEAST_MEETINGS, Meeting, circles
from leagues.moderation.models import Report
from leagues.moderation.tasks import flag_meetings
from leagues.ratings.models import Pool
from tests.games.tables.builders import client_for, member
from tests.leagues.moderation.cases import four_members, meet


def game(a, b, c, d, arranged=False):
    return Meeting(f"{a}+{b} v {c}+{d}", (frozenset({a, b}), frozenset({c, d})), arranged)


def flagged(games):
    return [set(circle.players) for circle in circles(games)]


def test_the_same_four_are_one_circle_once_they_have_met_often_enough():
    games = [game(1, 2, 3, 4)] * LEAST_MEETINGS
    assert flagged(games[1:]) == []
    assert flagged(games) == [{1, 2, 3, 4}]


def test_two_who_keep_meeting_are_flagged_without_the_bystanders():
    assert flagged([game(1, 100 + n, 2, 200 + n) for n in range(10)]) == [{1, 2}]


@pytest.mark.parametrize(("arranged", "expected"), [(True, []), (False, [{1, 2}])])
def test_partners_are_flagged_only_if_they_did_not_choose_each_other(arranged, expected):
    assert flagged([game(1, 2, 100 + n, 200 + n, arranged) for n in range(10)]) == expected


def test_two_arranged_pairs_who_keep_facing_each_other_are_flagged():
    assert flagged([game(1, 2, 3, 4, arranged=True)] * 10) == [{1, 2, 3, 4}]


def test_two_busy_players_may_meet_often_but_an_account_that_only_feeds_one_may_not():
    together = [game(1, 100 + n, 2, 200 + n) for n in range(10)]
    first, second = ([game(who, *(1000 * who + 3 * n + k for k in range(3))) for n in range(30)] for who in (1, 2))
    assert flagged(together + first + second) == []
    assert flagged(together + first) == [{1, 2}]


@pytest.mark.django_db
def test_a_flag_joins_the_queue_once_and_stays_away_for_a_while_when_dismissed():
    players, sam = four_members(), member("Sam", is_staff=True)
    meet(players, LEAST_MEETINGS)
    flag_meetings()
    flag_meetings()
    flag = Report.objects.get()
    assert (set(flag.players.all()), flag.tables.count()) == (set(players), LEAST_MEETINGS)
    assert "met in 8 rated games" in client_for(sam).get(flag.get_absolute_url()).text

    dismiss(sam, flag, "They are the whole site")
    meet(players, LEAST_MEETINGS)
    flag_meetings()
    assert Report.objects.count() == 1

    Report.objects.update(closed_at=timezone.now() - QUIET - timedelta(days=1))
    flag_meetings()
    assert Report.objects.count() == 2


@pytest.mark.django_db
def test_old_games_games_with_bots_and_arranged_partners_raise_no_flag():
    ann, bob, *_ = players = four_members()
    meet(players, LEAST_MEETINGS, at=timezone.now() - WINDOW - timedelta(days=1))
    meet(players, LEAST_MEETINGS, Pool.BOTS)
    meet([ann, None, bob, None], LEAST_MEETINGS, Pool.PAIRS)
    flag_meetings()
    assert not Report.objects.exists()
