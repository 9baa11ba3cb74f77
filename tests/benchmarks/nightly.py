"""Time the nightly rankings, and voiding a game, on a throw-away database: python -m tests.benchmarks.nightly

It uses SQLite, or a new database on the server in DATABASE_URL. The last line is JSON.
"""

from tests.benchmarks.database import throw_away_database  # isort: split

import json
import sys
from argparse import ArgumentParser
from datetime import timedelta
from random import Random
from time import perf_counter

from django.db import connection, transaction
from django.utils import timezone

from games.players.models import Player
from games.tables.models import Status, Table
from leagues.ratings import scale, voiding
from leagues.ratings.models import Board, LedgerEntry, Outcome, Place, Pool, RatedGame, Rating
from spadesite import nightly

_BATCH = 2000


@transaction.atomic
def fill(players, games):
    """A true ledger of random results, all in one pool and with nobody idle. The tables have no moves."""
    rng, now = Random(1), timezone.now()
    made = Player.objects.bulk_create(Player(username=f"p{n}", username_key=f"p{n}") for n in range(players))
    ratings = [Rating(player=player, pool=Pool.PEOPLE, played_at=now) for player in made]
    for first in range(0, games, _BATCH):
        tables, rated, entries = [], [], []
        for number in range(first, min(first + _BATCH, games)):
            seated, winner, pk = rng.sample(ratings, 4), rng.randrange(2), str(number)
            tables.append(Table(pk, rules={}, snapshot={}, status=Status.FINISHED, winner=winner, ended_at=now))
            rated.append(RatedGame(pk, Pool.PEOPLE, pending=False, rated_at=now, number=number, bots=[[], []]))
            after = scale.rate([[it.skill for it in seated[side::2]] for side in (0, 1)], winner)
            for seat, rating in enumerate(seated):
                entry = LedgerEntry(game_id=pk, player_id=rating.player_id, seat=seat, side=seat % 2)
                entry.outcome = Outcome.WIN if entry.side == winner else Outcome.LOSS
                entry.rating_before, entry.doubt_before = rating.skill
                entry.rating_after, entry.doubt_after = rating.rating, rating.doubt = after[seat % 2][seat // 2]
                rating.games += 1
                entries.append(entry)
        for rows in (tables, rated, entries):
            type(rows[0]).objects.bulk_create(rows)
        print(f"{first + len(tables)} games", end="\r", file=sys.stderr)
    Rating.objects.bulk_create(rating for rating in ratings if rating.games)


def seconds(work):
    started = perf_counter()
    work()
    return round(perf_counter() - started, 2)


def measure(players, games):
    fill(players, games)
    nightly.run()
    Board.objects.update(date=timezone.localdate() - timedelta(days=1))  # so that there is movement to work out
    return {
        "database": connection.vendor,
        "players": players,
        "games": games,
        "nightly_s": seconds(nightly.run),
        "ranked": Place.objects.filter(board__date=timezone.localdate()).count(),
        **measure_voiding(str(max(0, games - 5000))),
    }


def measure_voiding(table_id):
    marking, steps = seconds(lambda: voiding.mark_void(table_id)), []
    while voiding.still_counted().exists():
        steps.append(seconds(voiding.replay_a_step))
    return {"void_s": marking, "void_5000_back_s": round(sum(steps), 2), "slowest_step_s": max(steps)}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    with throw_away_database():
        print(json.dumps(measure(options.players, options.games)))


if __name__ == "__main__":
    main()
