"""What a member's profile shows."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from games.engine.records.snapshot import load_game
from games.players.models import Player
from games.stats.chart import Chart, chart_of
from games.tables.models import Seat, Status, Table
from games.tables.storage.codec import stored_rules
from games.tables.storage.results import is_void
from leagues.ratings import boards, voiding
from leagues.ratings.models import LedgerEntry, Outcome, Place, Pool, Rating

CHARTED_GAMES = 100


@dataclass(frozen=True)
class Form:
    """How a player stands in one pool."""

    rating: Rating
    place: Place | None
    chart: Chart
    awaits_replay: bool = False


@dataclass(frozen=True)
class RecentGame:
    table: Table
    outcome: Outcome
    entry: LedgerEntry | None
    partners: list[Seat]
    opponents: list[Seat]
    totals: list[int]  # the player's side first
    may_link: bool


def forms_of(player: Player) -> list[Form]:
    awaits_replay = Exists(voiding.still_counted().filter(pool=OuterRef("pool")))
    ratings = {rating.pool: rating for rating in player.ratings.annotate(awaits_replay=awaits_replay)}
    forms = []
    for pool in Pool:
        newest = player.ledger_entries.filter(game__pool=pool).order_by("-game__number")
        if pool in ratings and (entries := list(newest[:CHARTED_GAMES])[::-1]):
            place = boards.place_of(player, boards.latest_board(pool))
            chart = chart_of([entries[0].rating_before, *(entry.rating_after for entry in entries)])
            forms.append(Form(ratings[pool], place, chart, ratings[pool].awaits_replay))
    return forms


def finished_tables(player: Player) -> QuerySet[Table]:
    # A score would hint at deals that other tables have still to play.
    tables = Table.objects.filter(seats__player=player, status=Status.FINISHED, secrets_held=False, practice=False)
    seats = Prefetch("seats", Seat.objects.select_related("player"))
    return (
        tables.annotate(is_void=is_void())
        .order_by("-ended_at", "pk")
        .select_related("rated_game")
        .prefetch_related(seats)
    )


def recent_games(tables: Iterable[Table], player: Player, viewer: Player | None) -> list[RecentGame]:
    tables = list(tables)
    entries = {entry.game_id: entry for entry in player.ledger_entries.filter(game__in=[it.pk for it in tables])}
    return [_recent_game(table, entries.get(table.pk), player, viewer) for table in tables]


def _recent_game(table: Table, entry: LedgerEntry | None, player: Player, viewer: Player | None) -> RecentGame:
    rules, seats = stored_rules(table.rules), list(table.seats.all())
    own = next(seat.number for seat in seats if seat.player_id == player.pk)
    side = rules.side_of(own)
    totals = list(load_game(rules, table.snapshot).standing.totals)
    as_played = Outcome.DRAW if table.winner is None else Outcome.WIN if table.winner == side else Outcome.LOSS
    if seats[own].bot:
        as_played = Outcome.LEFT
    return RecentGame(
        table=table,
        outcome=Outcome(entry.outcome) if entry else as_played,
        entry=entry,
        partners=[seats[number] for number in rules.partners_of(own)],
        opponents=[seat for seat in seats if rules.side_of(seat.number) != side],
        totals=[totals.pop(side), *totals],
        # The link is all that keeps a private table private.
        may_link=table.public or (viewer is not None and any(seat.player == viewer for seat in seats)),
    )
