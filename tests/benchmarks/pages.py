"""Time the main pages and the periodic tasks on a throw-away database: python -m tests.benchmarks.pages

Bots play a few classic games, and the rest are rated copies of those among other players. The last line is JSON.
"""

from tests.benchmarks.database import throw_away_database  # isort: split

import gc
import json
import sys
from argparse import ArgumentParser
from copy import copy
from datetime import timedelta
from random import Random
from statistics import median
from time import perf_counter

from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.engine.rules import Rules
from games.players.models import Player
from games.stats.counting import count_games
from games.stats.models import Progress
from games.tables.models import Move, Seat, Table, new_table_id
from games.tables.play.opening import open_table
from games.tables.state import Occupant, Person
from leagues.ratings.boards import take_snapshots
from leagues.ratings.models import LedgerEntry, Outcome, Pool, RatedGame, Rating
from leagues.seasons.models import League
from spadesite.celery import app
from spadesite.ops.demo import Demo

_ORIGINALS, _BATCH, _TRIES = 20, 5000, 20


@transaction.atomic
def fill(players, games, logs):
    """Returns the ids of the games that have a move log."""
    rng, now, demo = Random(1), timezone.now(), Demo()
    made = Player.objects.bulk_create(Player(username=f"p{n}", username_key=f"p{n}") for n in range(players))
    League.objects.create(name="Club", slug="club")
    demo.levels = {player.pk: "medium" for player in made}
    for _ in range(_ORIGINALS):
        demo.play(open_table(Rules(), [Occupant(Person.of(player)) for player in made[:4]], None).id)
    originals, copies = list(Table.objects.all()), []
    for first in range(0, games, _BATCH):
        tables, seats, rated, entries = [], [], [], []
        for number in range(first, min(first + _BATCH, games)):
            original = originals[number % _ORIGINALS]
            table = copy(original)
            table.pk, table.ended_at = new_table_id(), now - timedelta(minutes=5 * number)
            table.public, table.event_tag = number % 5 > 0, "" if number % 50 else "club"
            table.preset = "classic" if number % 20 else "quick"
            people = rng.sample(made[1:], 4)
            people[0] = people[0] if number % 50 else made[0]  # p0 is a regular
            seats += [Seat(table_id=table.pk, number=n, side=n % 2, player=people[n]) for n in range(4)]
            tables.append(table)
            rated.append(RatedGame(table.pk, Pool.PEOPLE, pending=False, rated_at=now, number=number, bots=[[], []]))
            entries += [ledger_entry(table, people, seat) for seat in range(4)]
            copies.append((table.pk, original.pk))
        for rows in tables, seats, rated, entries:
            type(rows[0]).objects.bulk_create(rows)
        print(f"{first + len(tables)} games", end="\r", file=sys.stderr)

    Rating.objects.bulk_create(
        Rating(player=player, pool=Pool.PEOPLE, rating=rng.gauss(1500, 150), games=40, played_at=now) for player in made
    )
    take_snapshots()
    count_games(Table.objects.filter(seats__player=made[0]))
    Progress.objects.update_or_create(pk=1, defaults={"until": now})  # nobody else's numbers are asked for
    for player in made[1:101]:
        open_table(Rules(), [Occupant(Person.of(player)), *[Occupant()] * 3], Person.of(player), listed=True)

    columns = ", ".join(f'"{field.column}"' for field in Move._meta.fields if field.name not in ("id", "table"))
    copied = f"SELECT %s, {columns} FROM tables_move WHERE table_id = %s"
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO tables_move (table_id, {columns}) {copied}", copies[:logs])
        cursor.execute("ANALYZE")
    return [pk for pk, _original in copies[:logs]]


def ledger_entry(table, people, seat):
    outcome = Outcome.WIN if seat % 2 == table.winner else Outcome.LOSS
    figures = {"rating_before": 1500, "rating_after": 1510, "doubt_before": 90, "doubt_after": 89}
    who = {"player": people[seat], "partner": people[(seat + 2) % 4]}
    return LedgerEntry(game_id=table.pk, seat=seat, side=seat % 2, outcome=outcome, **who, **figures)


def time_tasks():
    """Milliseconds for the second run of each task that beat sends, when it finds nothing to do."""
    app.loader.import_default_modules()
    times = {}
    for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
        for _run in range(2):
            started = perf_counter()
            app.tasks[entry["task"]]()
            times[name] = round(1000 * (perf_counter() - started))
    return times


def time_pages(client, urls, **headers):
    times = []
    for url in urls:
        with CaptureQueriesContext(connection) as queries:
            started = perf_counter()
            status = client.get(url, headers={"Host": "localhost", **headers}).status_code
            times.append(1000 * (perf_counter() - started))
        assert status == 200, (url, status)
    return {"median_ms": round(median(times)), "slowest_ms": round(max(times[1:])), "queries": len(queries)}


def measure(players, games, logs):
    with_logs = fill(players, games, logs)
    gc.collect()  # what filling left behind is not the pages' to pay for
    gc.freeze()  # as spadesite.asgi does
    client, regular = Client(), Player.objects.get(username="p0")
    client.force_login(regular)
    partner = Seat.objects.filter(table__seats__player=regular, number=2).last().player
    long_ago = (timezone.now() - timedelta(minutes=4 * games)).date()
    lists = {
        "newest": "",
        "far back": f"until={long_ago}",
        "player": "player=p77",
        "regular, won": "player=p0&result=won",
        "partner": f"player=p0&partner={partner.username}",
        "league": "league=club",
        "rules": "rules=quick",
        "no match": "result=drawn",
    }
    results = {f"list: {name}": time_pages(client, [f"/games/?{query}"] * _TRIES) for name, query in lists.items()}
    pages = {
        "home": "/",
        "table": f"/tables/{with_logs[0]}/",
        "ranked": "/ranked/",
        "leaderboard": "/leaderboards/",
        "leaderboard, far down": "/leaderboards/?page=150",
        "profile": "/members/p0/",
        "friends": "/friends/",
        "leagues": "/leagues/",
    }
    results |= {name: time_pages(client, [url] * _TRIES) for name, url in pages.items()}
    results["tasks_ms"] = time_tasks()
    results["viewer: opening"] = time_pages(client, [f"/games/{pk}/?at=200" for pk in with_logs[: 2 * _TRIES]])
    steps = [f"/games/{with_logs[0]}/?at={at}" for at in range(100, 100 + _TRIES)]
    results["viewer: stepping"] = time_pages(client, steps, **{"HX-Request": "true"})
    return {"database": connection.vendor, "games": games, "moves": Move.objects.count(), **results}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--logs", type=int, default=2000, help="how many of the games have their whole move log")
    options = parser.parse_args()
    with throw_away_database():
        print(json.dumps(measure(options.players, options.games, options.logs)))


if __name__ == "__main__":
    main()
