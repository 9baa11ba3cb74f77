"""Rated games in a few words. Unless a test commits, no signal is sent and nothing is rated by itself."""

from games.engine.presets import parse_rules
from games.tables.models import Reason, Seat
from games.tables.play.ending import finish
from games.tables.seats import leaving
from games.tables.state import Occupant, Person
from games.tables.storage.store import change
from leagues.ratings import ledger
from leagues.ratings.games import open_rated_table
from leagues.ratings.models import LedgerEntry, Pool, Rating
from tests.games.tables.builders import act, member


def members(names="Ann Bob Cat Dan"):
    return [member(name) for name in names.split()]


def rated_table(players, pool=Pool.PEOPLE, **options):
    """Seats 0 and 2 are side 0. A string is a bot. Everyone has opened the page."""
    seats = [Occupant(bot=who) if isinstance(who, str) else Occupant(Person.of(who)) for who in players]
    table = open_rated_table(pool, parse_rules(options), seats)
    Seat.objects.filter(table=table.id).update(seen_at=table.started_at)
    return table


def end(table, winner=0, reason=Reason.FORFEIT):
    return change(table.id, lambda draft: finish(draft, reason, winner))


def rated_game(players, winner=0, pool=Pool.PEOPLE, left=()):
    table = rated_table(players, pool)
    for player in left:
        act(table, f"{players.index(player)} look")  # going any sooner would abort the game
        leaving.leave(table.id, player)
    end(table, winner)
    ledger.rate_game(table.id)
    return table


def entries(table):
    return list(LedgerEntry.objects.filter(game=table.id).order_by("seat"))


def outcomes(table):
    return " ".join(entry.outcome for entry in entries(table))


def standing(players, pool=Pool.PEOPLE):
    ratings = {rating.player_id: rating for rating in Rating.objects.filter(pool=pool)}
    return [(it.skill, it.games) if (it := ratings.get(player.pk)) else None for player in players]
