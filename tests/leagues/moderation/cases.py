from django.utils import timezone

from games.tables.models import Seat, Status, Table
from leagues.moderation.reports import file_report
from leagues.ratings.ledger import rate_game
from leagues.ratings.models import Pool, RatedGame
from tests.games.tables.builders import member, play_to_end, table_of


def four_members():
    return [member(name) for name in ("Ann", "Bob", "Cat", "Dan")]


def rated_table(players):
    """A game that has been played out and is in the ledger."""
    table = Table.objects.get(pk=play_to_end(table_of(*players, fixed_hands=1)).id)
    RatedGame.objects.create(table=table, pool=Pool.PEOPLE)
    rate_game(table.pk)
    return table


def meet(players, times, pool=Pool.PEOPLE, at=None):
    """Only the rows that say who met whom."""
    for _ in range(times):
        table = Table.objects.create(rules={}, snapshot={}, status=Status.FINISHED, ended_at=at or timezone.now())
        Seat.objects.bulk_create(Seat(table=table, number=seat, player=who) for seat, who in enumerate(players))
        RatedGame.objects.create(table=table, pool=pool, pending=False)


def complaint(reporter, other, table=None):
    return file_report(reporter, other, "cheating", "<i>Signals</i> to partner", table)
