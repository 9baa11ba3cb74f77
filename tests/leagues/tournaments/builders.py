"""Tournaments in a few words. The tests run the worker's part themselves, with the `timeline` fixture for time."""

from datetime import timedelta
from itertools import count

from django.utils import timezone

from games.engine import parse_rules
from games.tables.models import Reason
from games.tables.play.ending import finish
from games.tables.seats.presence import note_presence
from games.tables.storage.store import change, load
from games.tables.timing import uptime
from leagues.tournaments import controls, entering, setup, tasks
from leagues.tournaments.models import Status, Tournament
from leagues.tournaments.queries import entries_of
from leagues.tournaments.running.minding import in_play
from tests.games.tables.builders import guest, member

_numbers = count(1)


def hosted(format_="single", host=None, rules="tournament", **settings):
    """Open for entry, and unless `starts_at` is given, starting now. Its seeds go by the order of entry."""
    settings = {"name": "Friday Night", "seeding": "hand", "size": 128} | settings
    host = host or member(f"Host{next(_numbers)}")
    tournament = Tournament(host=host, format=format_, rules=parse_rules(rules).options(), **settings)
    setup.create(tournament)
    return tournament


def enter_pair(tournament, one=None, other=None, team=""):
    one, other = (player or guest(f"P{next(_numbers)}") for player in (one, other))
    entry = entering.enter(one, tournament, with_partner=True, team=team)
    if entry.invitation:
        entering.accept(other, tournament, entry.invitation)
    else:
        entering.enter(other, tournament)  # a mixer
    tournament.entries.filter(entrants__player=one).update(lot=next(_numbers))
    return entry


def started(format_="single", pairs=4, **settings):
    """Its teams are called T1, T2 and so on, by seed."""
    tournament = hosted(format_, **settings)
    for number in range(1, pairs + 1):
        enter_pair(tournament, team=f"T{number}")
    return start(tournament)


def start(tournament):
    controls.start_now(tournament.host, tournament)
    return tick(tournament)


def tick(tournament):
    tasks.advance(tournament.pk)
    tournament.refresh_from_db()
    return tournament


def wait(timeline, tournament, seconds, absent=()):
    """Time passes with the site up, and with everyone but the `absent` at their tables. No card is played."""
    for _ in range(0, seconds, 15):
        timeline.traveller.shift(timedelta(seconds=15))
        uptime.Uptime.objects.update(until=timezone.now())
        seats = in_play(tournament).exclude(table=None).values_list("table", "table__seats__player")
        note_presence((table, pk) for table, pk in seats if pk and pk not in [player.pk for player in absent])
        tasks.sweep()
    tournament.refresh_from_db()
    return tournament


def team(tournament, name):
    return next(entry for entry in entries_of(tournament).values() if entry.name == name)


def game_of(tournament, name):
    """The team's game in play."""
    return next(game for game in in_play(tournament) if team(tournament, name).pk in game.meeting.entries)


def table_of_team(tournament, name):
    return load(game_of(tournament, name).table_id)


def playing(tournament):
    """The games in play, as "T1 T4"."""
    entries = entries_of(tournament)
    return [" ".join(entries[pk].name for pk in game.meeting.entries) for game in in_play(tournament)]


def end(game, winner):
    """At its table. The tournament has yet to hear of it."""
    change(game.table_id, lambda draft: finish(draft, Reason.RESIGNED, winner))


def win(tournament, *names):
    for name in names:
        game = game_of(tournament, name)
        end(game, game.meeting.pair.index(team(tournament, name).pk))
        tick(tournament)
    return tournament


def play_out(tournament, winner=lambda game: 0):
    while tournament.status == Status.RUNNING:
        games = list(in_play(tournament))
        assert games, "it is stuck"
        for game in games:
            end(game, winner(game))
        tick(tournament)
    return tournament


def podium(tournament):
    return [entry.name for entry in sorted(entries_of(tournament).values(), key=lambda entry: entry.place or 999)][:3]
