from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Barrier, Event

import pytest
from django.db import connection, connections

from games.live.refusals import Refused
from games.tables.models import Seat, Table
from games.tables.seats.leaving import leave
from leagues.ranked import queueing
from leagues.ranked.matchmaker import run_queue
from leagues.ranked.models import Engagement, Offence, ReadyCheck, Ticket
from leagues.ranked.penalties import settle
from leagues.ratings.models import Pool, RatedGame
from tests.games.tables.builders import member
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ranked.queues import ids, matched, members, pair_up

THREADS, MATCHERS, ROUNDS = 16, 3, 3


def in_thread(pool, work, *arguments):
    def run():
        try:
            return work(*arguments)
        finally:
            connections.close_all()

    return pool.submit(run)


def test_a_crowd_that_queues_accepts_and_cancels_at_once_is_never_seated_twice(transactional_db, queue, short):
    players = members(200 if connection.vendor == "postgresql" else 40)
    for one, other in zip(players[:16:2], players[1:16:2], strict=True):
        pair_up(one, other)
    start, done = Barrier(THREADS + MATCHERS), Event()

    def click(seed):
        # Each player is in two threads, as if in two tabs.
        rng, own = Random(seed), players[seed // 2 :: THREADS // 2]
        start.wait()
        for player in [player for _ in range(ROUNDS) for player in rng.sample(own, len(own))]:
            with suppress(Refused):
                roll = rng.random()
                if roll < 0.1:
                    queueing.cancel(player)
                elif roll < 0.13:
                    queueing.play_bots(player, short.pk, "easy")
                else:
                    queueing.join(player, short.pk)
                    queueing.accept(player)

    def match():
        start.wait()
        while not done.wait(0.1):
            queueing.note_presence(ids(players))
            run_queue()

    with ThreadPoolExecutor(THREADS + MATCHERS) as pool:
        matchers = [in_thread(pool, match) for _ in range(MATCHERS)]
        try:
            for clicker in [in_thread(pool, click, seed) for seed in range(THREADS)]:
                clicker.result()
        finally:
            done.set()
        for matcher in matchers:
            matcher.result()

    # However the threads fell, whoever is left can still be seated.
    queueing.note_presence(ids(players))
    run_queue()
    assert all(check.tickets.count() == (2 if check.bot else 4) for check in ReadyCheck.objects.all())
    for ticket in Ticket.objects.exclude(ready_check=None):
        queueing.accept(ticket.player)

    seats = list(Seat.objects.exclude(player=None).values_list("player", "table"))
    assert set(Counter(player for player, _ in seats).values()) == {1}
    assert set(seats) == set(Engagement.objects.values_list("player", "table"))
    assert not Ticket.objects.filter(player__in=[player for player, _ in seats]).exists()
    assert RatedGame.objects.count() == Table.objects.count()
    assert RatedGame.objects.exclude(pool=Pool.BOTS).count() >= len(players) // 10


@on_postgresql
@pytest.mark.parametrize("waiting_for", [(2, 3), (3, 3)], ids=["two players", "one player in two tabs"])
def test_the_last_two_acceptances_at_the_same_moment_start_one_game(transactional_db, queue, short, waiting_for):
    players = matched(members(4), short)
    for player in players[: waiting_for[0]]:
        queueing.accept(player)
    start = Barrier(2, timeout=10)

    def meet_at_the_first_query(execute, *query):
        connection.execute_wrappers.clear()
        start.wait()
        return execute(*query)

    def accept(player):
        connection.execute_wrappers.append(meet_at_the_first_query)
        return queueing.accept(player)

    with ThreadPoolExecutor(2) as pool:
        answers = [in_thread(pool, accept, players[number]) for number in waiting_for]
    assert [state.id for answer in answers if (state := answer.result())] == [Table.objects.get().pk]
    assert set(Engagement.objects.values_list("player", flat=True)) == ids(players)
    assert not Ticket.objects.exists()


@on_postgresql
def test_the_last_acceptance_starts_no_game_with_someone_who_is_just_declining(transactional_db, queue, short):
    leaver, *others, last = matched(members(4), short)
    for player in (leaver, *others):
        queueing.accept(player)
    _, accepting = race(lambda: queueing.cancel(leaver), lambda: queueing.accept(last))
    with pytest.raises(Refused, match="ready check is over"):
        accepting.result()
    assert set(Ticket.objects.filter(at_front=True).values_list("pk", flat=True)) == ids([*others, last])


def test_a_game_that_is_settled_by_many_at_once_counts_once(transactional_db, queue, short, monkeypatch):
    monkeypatch.setattr("leagues.ranked.receivers.settle", lambda table_id: None)
    player = member()
    state = leave(queueing.play_bots(player, short.pk, "easy").id, player)
    start = Barrier(4)

    def settle_it():
        start.wait()
        settle(state.id)

    with ThreadPoolExecutor(4) as pool:
        for settler in [in_thread(pool, settle_it) for _ in range(4)]:
            settler.result()
    assert (Offence.objects.count(), player.notices.count()) == (1, 1)
