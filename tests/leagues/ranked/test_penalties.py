from datetime import UTC, datetime, timedelta

import pytest

from games.live.refusals import Refused
from games.players.signals import data_requested, player_erased
from games.tables.seats.leaving import leave
from games.tables.seats.presence import note_presence
from leagues.ranked import queueing, tasks
from leagues.ranked.bans import Lapse, Standing, standing
from leagues.ranked.models import Engagement, Offence
from leagues.ranked.penalties import settle
from leagues.ratings.models import RatedGame
from tests.games.tables.builders import act, member
from tests.leagues.ranked.queues import all_accept, matched, members, page_of, pair_up

NOW = datetime(2030, 1, 20, tzinfo=UTC)


def walk_out(player, rule_set):
    state = queueing.play_bots(player, rule_set.pk, "easy")
    note_presence([(state.id, player.pk)])
    act(state, "0 look")
    return leave(state.id, player)


@pytest.mark.parametrize(("games", "minutes"), [(1, 0), (2, 10), (3, 60), (4, 360), (5, 1440), (6, 4320), (9, 4320)])
def test_a_warning_is_followed_by_growing_bans(games, minutes):
    until = NOW + timedelta(minutes=minutes) if minutes else None
    assert standing([Lapse(NOW)] * games, NOW) == Standing(games, until)


def test_aborts_weigh_half():
    assert standing([Lapse(NOW, before_cards=True)] * 2, NOW).banned_until is None
    assert standing([Lapse(NOW, before_cards=True)] * 3, NOW).banned_until == NOW + timedelta(minutes=10)


def test_bans_end_and_lapses_are_forgotten():
    twice = [Lapse(NOW)] * 2
    assert standing(twice, NOW + timedelta(minutes=10)) == Standing(2, None)
    later = NOW + timedelta(days=14)
    assert standing(twice, later) == Standing(0, None)
    assert standing([*twice, Lapse(later)], later) == Standing(1, None)


def test_a_leaver_is_warned_and_then_banned_from_people_and_bots_alike(short, django_capture_on_commit_callbacks):
    ann, bob = members(2)
    for told in "Warning: You left 1 rated game", "You left 2 rated games in 14 days. You cannot play rated until":
        with django_capture_on_commit_callbacks(execute=True):
            walk_out(ann, short)
        assert ann.notices.filter(text__startswith=told).count() == 1
        assert told in page_of(ann)

    with pytest.raises(Refused, match=r"until \w+ \d+, \d+:\d\d [AP]M UTC"):
        queueing.join(ann, short.pk)
    with pytest.raises(Refused, match="until"):
        queueing.play_bots(ann, short.pk, "easy")
    pair_up(ann, bob)
    with pytest.raises(Refused, match="barred"):
        queueing.join(bob, short.pk)


def test_a_lost_signal_is_made_good_and_an_abort_counts_once_against_the_one_who_went(short):
    players = matched(members(4), short)
    state = leave(all_accept(players).id, players[2])
    assert not Offence.objects.exists()  # the test's transaction never commits, so no signal is sent

    tasks.catch_up()
    assert not Engagement.objects.exists()
    settle(state.id)

    assert list(Offence.objects.values_list("player", "before_cards")) == [(players[2].pk, True)]
    assert players[2].notices.count() == 1


def test_voiding_a_game_lifts_the_ban_that_it_caused(short):
    player = member()
    walk_out(player, short)
    second = walk_out(player, short)
    with pytest.raises(Refused, match="until"):
        queueing.join(player, short.pk)
    RatedGame.objects.filter(pk=second.id).update(void=True)
    queueing.join(player, short.pk)
    assert "Warning: You left 1" in page_of(player)


def test_offences_are_in_the_download_and_go_with_the_account(short):
    player = member()
    state = walk_out(player, short)
    settle(state.id)
    (held,) = [part["ranked"] for _, part in data_requested.send(type(player), player=player) if "ranked" in part]
    assert [(game["table"], game["before_cards"]) for game in held["games_left"]] == [(state.id, False)]
    player_erased.send(type(player), player=player)
    assert not Offence.objects.exists()
