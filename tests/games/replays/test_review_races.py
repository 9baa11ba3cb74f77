from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.urls import reverse

from games.live import limits
from games.replays.models import Review
from tests.games.replays.games import end
from tests.games.tables.builders import act, client_for, guests, table_of
from tests.games.tables.races import on_postgresql

pytestmark = on_postgresql


def short_game(players):
    return end(act(table_of(*players), "look, bid 3"))


def ask(player, table):
    browser, url = client_for(player), reverse("replay-review", args=[table.id])
    return lambda: browser.post(url).status_code


def at_once(*requests, around_queries=lambda execute, *query: execute(*query)):
    def send(request):
        try:
            with connection.execute_wrapper(around_queries):
                return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return sorted(threads.map(send, requests))


def test_two_who_ask_at_the_same_moment_share_one_review(queue):
    ann, bob, *_ = players = guests()
    table, both_found_none = short_game(players), Barrier(2, timeout=10)
    queue.clear()

    def meet_before_inserting(execute, sql, *rest):
        if sql.startswith('INSERT INTO "replays_review"'):
            both_found_none.wait()
        return execute(sql, *rest)

    assert at_once(ask(ann, table), ask(bob, table), around_queries=meet_before_inserting) == [302, 302]
    assert Review.objects.get().table_id == table.id
    assert [name for name, _arguments, _eta in queue] == ["games.replays.tasks.review"]


def test_a_players_last_review_of_the_hour_goes_to_one_of_two_requests(queue, settings, monkeypatch):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reviews": "1/hour"}
    ann, *_ = players = guests()
    spend, both_are_counted = limits.spend, Barrier(2, timeout=10)

    def meet_before_counting(limit, who):
        both_are_counted.wait()
        spend(limit, who)

    requests = [ask(ann, short_game(players)) for _ in range(2)]
    monkeypatch.setattr(limits, "spend", meet_before_counting)
    monkeypatch.setattr(limits, "spend_by_address", lambda limit, request: None)  # the loser would not come to it
    assert at_once(*requests) == [302, 429]
    assert Review.objects.count() == 1
