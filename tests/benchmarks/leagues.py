"""How a league's pages and jobs grow with it, on a throw-away database: python -m tests.benchmarks.leagues

It uses SQLite, or a new database on the server in DATABASE_URL. Each line is JSON.
"""

from tests.benchmarks.database import throw_away_database  # isort: split

import gc
import json
import tracemalloc
from argparse import ArgumentParser
from datetime import timedelta
from functools import partial
from time import perf_counter, process_time

import time_machine
from django.conf import settings
from django.db import connection
from django.test import Client
from django.urls import reverse

from leagues.pairing.swiss import swiss_rounds
from leagues.seasons import nightly, stopping, tasks
from leagues.seasons.entries import entering, importing
from leagues.seasons.models import Member
from leagues.seasons.schedule import rounds
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import SEASON_PAGES
from tests.leagues.seasons.crowds import crowded_season, give_results, play_rounds, roster_of

FORMATS = {
    "round-robin": {},
    "duplicate": {"duplicate_hands": 8},
    "swiss": {"format": "swiss"},
    "rotation": {"format": "rotation"},
}


def cost(work):
    """`cpu_ms` is this process's, so it has SQLite's work in it but not PostgreSQL's."""
    queries = 0

    def count(execute, *arguments):
        nonlocal queries
        queries += 1
        return execute(*arguments)

    gc.collect()
    with connection.execute_wrapper(count):
        started, used = perf_counter(), process_time()
        work()
        spent = {"ms": perf_counter() - started, "cpu_ms": process_time() - used}
    return {name: round(1000 * seconds) for name, seconds in spent.items()} | {"queries": queries}


def page_costs(requests, tries):
    """The sizes take turns, so that whatever else the machine is doing slows them alike."""
    costs = zip(*([cost(ask) for ask in requests] for _ in range(tries)), strict=True)
    return [
        {name: min(it[name] for it in tried) for name in tried[0]} | {"peak_mb": peak_memory(ask)}
        for ask, tried in zip(requests, costs, strict=True)
    ]


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return round(peak / 2**20, 1)


def analyse():
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def round_count(season, size):
    return swiss_rounds(size) if season.format == "swiss" else size - 1


def near_the_end(size, **options):
    """The last round but one is open, and half of its results are in."""
    season = a.start(crowded_season(size, **options))
    play_rounds(season, round_count(season, size) - 2)
    round_ = a.publish(season)
    give_results(season, round_.fixtures.filter(pk__in=[fixture.pk for fixture in round_.fixtures.all()][::2]))
    analyse()
    return round_


def pages(season):
    def ask(client, url):
        assert client.get(url).status_code == 200, url

    visitor, organiser, player = Client(), Client(), Client()
    organiser.force_login(a.organiser_of(season))
    player.force_login(season.members.first().player)
    return {name: partial(ask, visitor, reverse(name, args=[season.pk])) for name in SEASON_PAGES} | {
        "api": partial(ask, visitor, f"/api/v1/leagues/{season.league.slug}/standings"),
        "organiser's entries": partial(ask, organiser, reverse("season-entries", args=[season.pk])),
        "player's leagues": partial(ask, player, reverse("leagues")),
    }


def jobs(round_):
    """The night after the round's last day flags its unplayed half and publishes the next round."""
    with time_machine.travel(round_.deadline - timedelta(days=1)):
        yield "reminders", cost(tasks.send_reminders)
    with time_machine.travel(round_.deadline):
        yield "nightly", cost(partial(nightly.keep_up, round_.season))
    give_results(round_.season, round_.fixtures)
    yield "close a round", cost(partial(rounds.close, None, round_))


def half_way(size, **options):
    season = crowded_season(size - 1, **options)
    yield "start", cost(partial(a.start, season))
    play_rounds(season, round_count(season, size) // 2)
    analyse()
    actor, members = a.organiser_of(season), [Member(player=a.person()) for _ in range(season.entry_size)]
    yield "late entry", cost(partial(entering.add_entry, actor, season, members, "", None, "Late"))
    yield "withdrawal", cost(partial(entering.withdraw, actor, season.entries.first(), "Moved away"))
    yield "end early", cost(partial(stopping.end_season, actor, season, "Enough"))


def measure(sizes, tries, **options):
    """What was done, and its cost at each size."""
    open_rounds = [near_the_end(size, **options) for size in sizes]
    requests = [pages(round_.season) for round_ in open_rounds]
    for what in requests[0]:
        yield what, page_costs([it[what] for it in requests], tries)
    done = [dict([*jobs(round_), *half_way(size, **options)]) for size, round_ in zip(sizes, open_rounds, strict=True)]
    for what in done[0]:
        yield what, [it[what] for it in done]


def roster_cost(rows):
    season = a.season_of(0, divisions=[f"Division {level}" for level in range(1, 9)], cap=1000)
    return cost(partial(importing.import_roster, a.organiser_of(season), season, roster_of(rows)))


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--formats", nargs="*", choices=FORMATS, default=["round-robin"])
    parser.add_argument("--entries", nargs=2, type=int, default=[16, 128])
    parser.add_argument("--rows", nargs="*", type=int, default=[500, 4998], help="of rosters")
    parser.add_argument("--tries", type=int, default=15, help="of each page, of which the best counts")
    options = parser.parse_args()
    settings.ALLOWED_HOSTS = ["testserver"]
    gc.set_threshold(400, 200, 2)  # as in the web process
    with throw_away_database():
        for name in options.formats:
            list(measure([8], 1, **FORMATS[name]))  # so that no import or template is timed
            gc.freeze()
            for what, (small, large) in measure(options.entries, options.tries, **FORMATS[name]):
                print(json.dumps({"format": name, "what": what, "small": small, "large": large}), flush=True)
        for rows in options.rows:
            print(json.dumps({"what": "roster", "rows": rows} | roster_cost(rows)), flush=True)


if __name__ == "__main__":
    main()
