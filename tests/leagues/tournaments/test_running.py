"""A tournament running itself: the draw, time limits, absences and outages."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from games.engine import Bid
from games.engine.records.snapshot import dump_game
from games.live.refusals import Refused
from games.players.accounts.bans import shut_out
from games.players.accounts.blocks import block
from games.tables.models import By, LastHand, Move, Reason, Table
from games.tables.play.ending import call_time, finish_if_decided
from games.tables.seats import leaving
from games.tables.state import MoveEntry
from games.tables.storage.audit import audit
from games.tables.storage.store import change
from games.tables.terms import TOURNAMENT
from games.tables.timing import uptime
from leagues.pairing.events import Format
from leagues.ratings.ledger import rate_ended_games
from leagues.ratings.models import Rating
from leagues.tournaments import controls, entering, tasks
from leagues.tournaments.models import Status, Tournament
from leagues.tournaments.queries import entries_of, event_of
from leagues.tournaments.running.minding import in_play
from tests.games.tables.builders import guest, guests, latest, member, play_out_the_hand, table_of
from tests.leagues.tournaments.builders import (
    end,
    enter_pair,
    game_of,
    hosted,
    play_out,
    playing,
    podium,
    start,
    started,
    table_of_team,
    team,
    tick,
    wait,
    win,
)

pytestmark = pytest.mark.django_db


def names(tournament):
    return [entry.name for entry in sorted(entries_of(tournament).values(), key=lambda entry: entry.seed)]


def test_a_knockout_deals_at_once_calls_its_people_and_runs_to_a_podium():
    tournament = started(third_place=True)
    assert playing(tournament) == ["T1 T4", "T2 T3"]
    table, (one, other) = table_of_team(tournament, "T1"), team(tournament, "T1").players
    assert table.game.hand
    assert (table.seat_of(one.pk), table.seat_of(other.pk)) == (0, 2)
    assert one.notices.first().url == f"/tables/{table.id}/"

    assert playing(win(tournament, "T4", "T2")) == ["T1 T3", "T4 T2"]
    win(tournament, "T4", "T3")
    assert (tournament.status, tournament.due_at, podium(tournament)) == ("finished", None, ["T4", "T2", "T3"])


@pytest.mark.parametrize("format_", [it for it in Format if it is not Format.ARENA])
def test_whatever_people_and_the_host_do_there_is_one_champion_and_nobody_is_at_two_tables(format_):
    chance = Random(format_)
    tournament = started(format_, 5, bots="seat", rounds=3)
    host = tournament.host

    def correct():
        game, winner = chance.choice(tournament.games.exclude(outcome="bye")), chance.randint(0, 1)
        undone = [later.pk for later in controls.undone_by(tournament, game, winner)]
        controls.correct(host, tournament, game.pk, winner, undoing=undone)

    def person():
        return chance.choice(tournament.entrants.exclude(player=None)).player

    mishaps = [
        correct,
        lambda: entering.enter(guest(), tournament),
        lambda: entering.withdraw(person(), tournament),
        lambda: entering.rejoin(person(), tournament),
        lambda: controls.remove(host, tournament, chance.choice(tournament.entries.all()).pk),
        lambda: controls.swap(host, tournament, chance.choice(tournament.entrants.all()).pk, guest()),
    ] * 2
    chance.shuffle(mishaps)
    while tick(tournament).status == Status.RUNNING:
        live = Table.objects.filter(status="playing", seats__player__isnull=False).values_list("seats__player")
        assert len(live) == len(set(live))
        assert Table.objects.filter(status="playing").count() == in_play(tournament).count()
        if mishaps and chance.random() < 0.6:
            with suppress(Refused):
                mishaps.pop()()
        else:
            end(chance.choice(in_play(tournament)), chance.randint(0, 1))
    assert tournament.entries.filter(place=1).count() == 1


def test_whoever_misses_the_check_in_is_left_out_and_their_partner_is_given_another(timeline):
    tournament = hosted(starts_at=timezone.now() + timedelta(minutes=16), bots="none")
    ann, bob, cat, dan, eli, fay = guests(6)
    for pair in (ann, bob), (cat, dan):
        enter_pair(tournament, *pair)
    entering.enter(eli, tournament)
    with pytest.raises(Refused, match="opens 15 minutes before"):
        entering.check_in(ann, tournament)

    wait(timeline, tournament, 75)
    assert "Check in now" in dan.notices.first().text
    for player in ann, bob, cat, eli:
        entering.check_in(player, tournament)
    entering.enter(fay, tournament)
    assert sorted(names(wait(timeline, tournament, 15 * 60))) == ["Ann & Bob", "Cat & Eli"]
    assert "missed the check-in" in dan.notices.first().text
    assert "no partner" in fay.notices.first().text


def test_one_that_starts_now_starts_when_it_is_full():
    tournament = hosted(size=2, seeding="lot")
    enter_pair(tournament)
    assert tick(tournament).status == "open"
    enter_pair(tournament)
    assert tick(tournament).status == "running"


def test_with_too_few_it_waits_a_while_and_is_then_canceled(timeline):
    tournament = hosted()
    enter_pair(tournament)
    assert wait(timeline, tournament, 24 * 60).status == "open"
    assert wait(timeline, tournament, 90).status == "cancelled"


@pytest.mark.parametrize(
    ("format_", "bots", "size", "people", "entries", "seated_bots"),
    [
        ("single", "seat", 8, 5, 3, 1),
        ("single", "lines", 4, 1, 4, 7),
        ("single", "lines", 128, 10, 8, 6),
        ("mixer", "seat", 8, 7, 8, 1),
        ("mixer", "lines", 2, 1, 4, 3),
    ],
)
def test_bots_fill_what_the_host_chose_and_are_marked(format_, bots, size, people, entries, seated_bots):
    tournament = hosted(format_, bots=bots, size=size)
    for _ in range(people):
        entering.enter(guest(), tournament)
    field = names(start(tournament))
    assert (len(field), " ".join(field).count("(bot)")) == (entries, seated_bots)


def test_partners_are_not_drawn_across_a_block_and_seeds_go_by_rating():
    tournament = hosted(seeding="rating")
    ann, bob, cat, dan = (member(name) for name in ("Ann", "Bob", "Cat", "Dan"))
    block(bob, ann)
    Rating.objects.create(player=dan, pool="people", rating=1700, played_at=timezone.now())
    for player in ann, bob, cat, dan:
        entering.enter(player, tournament)
    assert names(start(tournament)) == ["Bob & Dan", "Ann & Cat"]


def finish_the_hand(table):
    play_out_the_hand(table)
    return change(table.id, finish_if_decided)


def test_at_the_time_limit_the_hand_is_finished_and_the_leader_wins(timeline):
    tournament = started(pairs=2, minutes=5)
    table = table_of_team(tournament, "T1")
    wait(timeline, tournament, 285)
    assert not latest(table).last_hand
    wait(timeline, tournament, 15)
    assert (latest(table).last_hand, latest(table).is_over) == (LastHand.UNLESS_LEVEL, False)
    controls.add_time(tournament.host, tournament, 1)
    tick(tournament)
    assert not latest(table).last_hand

    wait(timeline, tournament, 60)
    ended = finish_the_hand(table)
    totals = ended.game.standing.totals
    assert (ended.reason, ended.winner, audit(table.id)) == (Reason.TIME, totals.index(max(totals)), [])
    assert podium(tick(tournament))[0] == ("T1", "T2")[ended.winner]


@pytest.mark.parametrize(("call", "is_over"), [(LastHand.YES, True), (LastHand.UNLESS_LEVEL, False)])
def test_level_scores_play_one_more_hand_only_where_a_winner_is_needed(call, is_over):
    table = table_of(*guests(), terms=TOURNAMENT)

    def level(draft):
        game = replace(draft.state.game, hand=None).scored((Bid(3),) * 4, (3, 3, 3, 3))
        draft.add(MoveEntry("undo", data={"game": dump_game(game)}))  # the one entry that sets a position

    change(table.id, level)
    state = call_time(table.id, call)
    assert (state.is_over, state.winner) == (is_over, None)


def test_bots_finish_a_last_hand_that_drags_on_and_a_forgotten_pause_ends(timeline):
    tournament = started(pairs=2, minutes=5)
    controls.set_paused(tournament.host, tournament, True)
    assert not wait(timeline, tournament, 3600).is_paused
    table = table_of_team(tournament, "T1")
    assert wait(timeline, tournament, 14 * 60).status == "running"
    assert wait(timeline, tournament, 75).status == "finished"
    assert (latest(table).reason, audit(table.id)) == (Reason.TIME, [])


def test_no_clock_runs_out_during_the_grace_and_then_a_bot_plays_for_whoever_never_came(timeline):
    tournament = started(pairs=2, clock=15)
    table = table_of_team(tournament, "T1")
    people = [player for name in ("T1", "T2") for player in team(tournament, name).players]
    missing = next(player for player in people if table.seat_of(player.pk) == table.to_act)
    timeline.open_page(table, *(player for player in people if player != missing))
    for _ in range(11):
        timeline.wait(8)
        tasks.sweep()
    assert not Move.objects.filter(table=table.id, by=By.CLOCK).exists()
    timeline.wait(4)
    tasks.sweep()
    assert [bool(seat.bot) for seat in latest(table).seats] == [seat == table.to_act for seat in range(4)]


def test_a_game_that_everyone_has_left_is_played_out_and_cannot_be_claimed():
    tournament = started(pairs=2)
    table = table_of_team(tournament, "T1")
    for player in team(tournament, "T2").players:
        leaving.leave(table.id, player)
    with pytest.raises(Refused):
        leaving.claim_win(table.id, team(tournament, "T1").players[0])
    for player in team(tournament, "T1").players:
        state = leaving.leave(table.id, player)
    assert state.due_at
    assert not state.is_over


def test_where_the_host_chose_forfeits_an_absent_pair_loses_sits_out_and_can_rejoin(timeline):
    tournament = started("swiss", 4, absence="forfeit")
    table, (missing, partner) = table_of_team(tournament, "T1"), team(tournament, "T1").players
    assert "T1 T4" in playing(wait(timeline, tournament, 75, absent=[missing]))
    assert playing(wait(timeline, tournament, 30, absent=[missing])) == ["T2 T3"]
    assert (latest(table).reason, latest(table).winner, team(tournament, "T1").status) == ("forfeit", 1, "withdrawn")
    entering.rejoin(partner, tournament)
    assert sorted(playing(win(tournament, "T2"))) == ["T1 T3", "T2 T4"]


@pytest.mark.parametrize("what_stopped", ["web", "worker", "host"])
def test_an_outage_or_a_pause_costs_nobody_time(timeline, what_stopped):
    tournament = started(pairs=2, minutes=5, absence="forfeit")
    wait(timeline, tournament, 60)
    if what_stopped == "host":
        controls.set_paused(tournament.host, tournament, True)
        wait(timeline, tournament, 600, absent=team(tournament, "T1").players)
        controls.set_paused(tournament.host, tournament, False)
    else:
        timeline.traveller.shift(timedelta(minutes=10))
        if what_stopped == "web":
            tasks.sweep()
            uptime.beat(starting=True)
        else:
            uptime.Uptime.objects.update(until=timezone.now())
    assert game_of(tick(tournament), "T1").deadline - tournament.own_time() == timedelta(minutes=4)


def test_an_arena_pairs_whoever_is_free_and_drops_what_is_unfinished_at_the_end(timeline):
    tournament = started("arena", 2, minutes=5)
    win(tournament, "T2", "T2", "T2")
    last = table_of_team(tournament, "T1")
    assert wait(timeline, tournament, 300).status == "finished"
    assert [line.arena_points for line in event_of(tournament).standings] == [8, 0]
    assert (latest(last).reason, podium(tournament)) == ("unfinished", ["T2", "T1"])


def test_two_games_that_end_in_the_same_instant_advance_once(transactional_db):
    tournament = started()
    for game in in_play(tournament):
        end(game, 0)

    def advance(_worker):
        together.wait()
        tasks.advance(tournament.pk)
        connection.close()

    together = Barrier(3)
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(advance, range(3)))
    assert (playing(tournament), Table.objects.count()) == (["T1 T2"], 3)


@pytest.mark.parametrize(
    ("first", "hours_apart"),
    [
        (datetime(2027, 3, 10, 0, 30, tzinfo=UTC), [167, 168]),  # 7:30 PM, before the clocks go forward
        (datetime(2027, 3, 7, 7, 30, tzinfo=UTC), [168, 167]),  # 2:30 AM, which the next Sunday lacks
        (datetime(2027, 11, 2, 23, 30, tzinfo=UTC), [169, 168]),
    ],
)
def test_a_weekly_tournament_keeps_its_time_on_the_wall_clock(timeline, first, hours_apart):
    timeline.traveller.move_to(first - timedelta(days=1))
    series = [hosted(starts_at=first, repeat=7, time_zone="America/New_York")]
    for _ in range(2):
        controls.cancel(series[-1].host, series[-1])
        series.append(Tournament.objects.get(previous=series[-1]))
    assert [(b.starts_at - a.starts_at) / timedelta(hours=1) for a, b in pairwise(series)] == hours_apart


def test_a_rated_tournaments_games_move_ratings():
    tournament = hosted(host=member("Boss", is_staff=True), rated=True)
    for pair in ("Ann", "Bob"), ("Cat", "Dan"):
        enter_pair(tournament, *map(member, pair))
    play_out(start(tournament))
    rate_ended_games()
    assert [rating.rating > 1500 for rating in Rating.objects.order_by("player")] == [True, True, False, False]


def test_a_block_keeps_two_from_partnering_in_a_mixer_and_from_meeting_in_an_arena():
    ann, bob, cat, dan = guests()
    block(cat, ann)
    mixer, arena = hosted("mixer", rounds=3), hosted("arena")
    for tournament in mixer, arena:
        enter_pair(tournament, ann, bob), enter_pair(tournament, cat, dan)
    sides = [set(side) for game in play_out(start(mixer)).games.all() for side in game.players]
    assert len(sides) == 6
    assert {ann.pk, cat.pk} not in sides
    assert (start(arena).status, playing(arena)) == ("running", [])


def test_a_leader_who_is_banned_wins_no_trophy():
    tournament = win(started("swiss", 4, rounds=2), "T1", "T2", "T1")
    shut_out(team(tournament, "T1").players[0], "Cheating", None)
    assert "T1" not in podium(play_out(tournament))
