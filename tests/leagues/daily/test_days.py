"""Scores, boards, streaks and the change of day."""

from datetime import date, timedelta

from django.utils import timezone

from games.players.accounts.bans import shut_out
from games.players.accounts.guests import claim_guest
from games.tables.models import LIVE, Table
from games.tables.seats.leaving import resign
from games.tables.timing.uptime import beat
from leagues.daily.boards import day_board, week_board
from leagues.daily.models import Attempt, DailyDeal, today
from leagues.daily.playing import play_past, play_today
from leagues.daily.scores import field_of, score_against, streak_of
from leagues.daily.tasks import catch_up
from tests.games.tables.builders import client_for, guest, member
from tests.leagues.daily.days import finished, marks, play, scored


def score(attempt):
    attempt = Attempt.objects.get(pk=attempt.pk)
    return score_against(attempt, field_of(attempt.deal))


def is_closed(attempt):
    catch_up()
    closed = DailyDeal.objects.get(pk=attempt.deal_id).closed_at is not None
    assert set(Table.objects.filter(daily_attempt__deal=attempt.deal).values_list("secrets_held")) == {(not closed,)}
    return closed


def ranks(board):
    return [(place.rank, place.line.player_id, place.line.points) for place in board.places]


def test_the_first_player_is_scored_against_the_bots_as_in_the_manual():
    attempt = scored(play_today(guest()), 60, 100, -100, 0)
    for mark, margin in zip(marks(), (60, 51, -20, 70), strict=True):
        scored(mark, margin, 0, 0, 0)
    assert score(attempt).by_hand == (62.5, 100, 0, 50)
    assert score(attempt).percentage == 53.125


def test_there_is_one_try_and_resigning_scores_nothing_for_the_hands_left():
    finished(guest("Bob"))
    attempt = play(play_today(ann := guest()), hands=1)
    resign(attempt.table_id, ann)
    catch_up()
    assert play_today(ann) == attempt
    assert [share is None for share in score(attempt).by_hand] == [False, True, True, True]
    assert score(attempt).percentage == score(attempt).by_hand[0] / 4
    assert streak_of(ann) == 0


def test_a_board_has_members_only_shares_ranks_and_drops_the_banned():
    ann, bob, cat, cheat, gil = *map(member, ("Ann", "Bob", "Cat", "Cheat")), guest()
    for player, margin in (ann, 50), (bob, 50), (cat, 0), (cheat, 99), (gil, 25):
        deal = finished(player, margin).deal
    shut_out(cheat, "Two accounts", None)
    board = day_board(field_of(deal))
    assert [place[:2] for place in ranks(board)] == [(1, ann.pk), (1, bob.pk), (3, cat.pk)]
    assert board.place_of(gil).rank == 3


def test_the_week_adds_closed_and_open_days_from_monday_and_a_missed_day_ends_a_streak(timeline):
    ann, bob = member("Ann"), member("Bob")
    timeline.skip(days=5)  # Sunday
    for players in [ann, bob], [ann], [ann, bob]:
        for player in players:
            finished(player, 99 if player == ann else 25)
        timeline.skip(days=1)
        if today() != date(2030, 1, 16):
            catch_up()
    assert ranks(week_board(today())) == [(1, ann.pk, 200), (2, bob.pk, 40)]
    assert (streak_of(ann), streak_of(bob)) == (3, 1)
    timeline.skip(days=1)
    assert streak_of(ann) == 0


def test_midnight_brings_new_cards_and_makes_the_scores_final(timeline):
    first = finished(ann := member(), 25)
    timeline.skip(hours=11, minutes=59, seconds=59)
    assert play_today(ann) == first
    assert not is_closed(first)
    timeline.skip(seconds=1)
    assert is_closed(first)
    assert play_today(ann).table.seed != first.table.seed

    again = scored(play_past(ann, DailyDeal.objects.get(pk=first.deal_id)), 99, 99, 99, 99)
    assert (again.is_ranked, again.table.seed, again.table.secrets_held) == (False, first.table.seed, False)
    assert (score(first).percentage, score(again).percentage) == (50, 100)


def test_those_playing_at_midnight_have_half_an_hour_and_then_no_table_is_left_live(timeline):
    finished(guest("Cat"))
    quick, dormant = play_today(ann := guest("Ann")), play_today(guest("Bob"))
    timeline.skip(hours=12, minutes=29)
    assert not is_closed(quick)
    assert quick.table.get_absolute_url() in client_for(ann).get("/daily/").text
    play(quick)
    timeline.skip(minutes=1)
    assert is_closed(quick)
    assert streak_of(ann) == 1
    assert {quick.pk, dormant.pk} & {entry.attempt_id for entry in field_of(DailyDeal.objects.get())} == {quick.pk}
    assert not Table.objects.filter(status__in=LIVE).exists()


def test_a_site_that_was_down_over_midnight_gives_the_half_hour_when_it_is_back(timeline):
    attempt = play_today(guest())
    timeline.traveller.shift(timedelta(days=3))
    assert not is_closed(attempt)  # the worker is back before the pages
    beat(starting=True)
    timeline.skip(minutes=29)
    assert not is_closed(attempt)
    timeline.skip(minutes=1)
    assert is_closed(attempt)
    assert DailyDeal.objects.get().closed_at == timezone.now()


def test_on_logging_in_the_earlier_try_of_an_open_day_counts_and_a_closed_day_stays_as_it_was(timeline):
    gil, mia = guest(), member()
    finished(gil, 0)
    final = finished(mia, 99)
    timeline.skip(days=1)
    catch_up()
    look = finished(gil, 0)
    finished(mia, 99)
    claim_guest(gil, mia)
    assert list(mia.daily_attempts.filter(is_ranked=True)) == [final, look]


def test_a_member_who_logs_out_to_see_the_rest_as_a_guest_cannot_go_on_with_their_own_try():
    begun = play(play_today(mia := member()), hands=1)
    look = play(play_today(gil := guest()), hands=3)
    claim_guest(gil, mia)
    catch_up()
    assert not Table.objects.filter(pk__in=(begun.table_id, look.table_id), status__in=LIVE).exists()
    assert [(attempt, len(attempt.margins)) for attempt in mia.daily_attempts.filter(is_ranked=True)] == [(begun, 1)]


def test_a_try_that_was_opened_and_not_played_gives_way_to_the_one_that_was():
    play_today(mia := member())
    played = play(play_today(gil := guest()), hands=1)
    claim_guest(gil, mia)
    assert play_today(mia) == played
    assert list(Table.objects.filter(seats__player=mia, status__in=LIVE)) == [played.table]
