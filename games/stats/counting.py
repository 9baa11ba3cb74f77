"""Storing each finished game's counts and achievements. Live play, the upgrade and `recount` all come this way."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import Error, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine import MISDEAL
from games.engine.records.snapshot import load_game
from games.stats.achievements import OwnGame, earned_in, own_game
from games.stats.models import Feat, Progress, SeatCounts
from games.tables.models import By, Kind, Move, Seat, Status, Table
from games.tables.storage.codec import stored_rules

logger = logging.getLogger(__name__)

_BATCH = 200
_BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
_SETTLED_AFTER = timedelta(minutes=2)  # an ending is timed a little before it commits


def count_games(tables: QuerySet[Table]) -> list[Feat]:
    """Count whichever of these should be and are not yet. Returns what was achieved in them."""
    return _store(_worked_out(_seats_that_count(tables).filter(counts=None)))


def catch_up() -> None:
    """Count the games that have ended since the last time, where no signal did. At first that is all of them."""
    since = Progress.objects.values_list("until", flat=True).first() or _BEGINNING
    for tables, until in _batches(since, timezone.now() - _SETTLED_AFTER):
        count_games(tables)
        Progress.objects.update_or_create(pk=1, defaults={"until": until})


def recount() -> Iterator[int]:
    """Work every game out afresh, yielding the number of people in each batch. The site may be running."""
    for tables, _until in _batches(_BEGINNING, timezone.now()):
        games = _worked_out(_seats_that_count(tables))
        with transaction.atomic():
            forget(Seat.objects.filter(table__in=tables))
            _store(games)
        yield len(games)


def forget(seats: QuerySet[Seat]) -> None:
    Feat.objects.filter(seat__in=seats).delete()
    SeatCounts.objects.filter(seat__in=seats).delete()


def _batches(since: datetime, until: datetime) -> Iterator[tuple[QuerySet[Table], datetime]]:
    """By the time of ending, which has an index. Each comes with the last such time in it."""
    endings = Table.objects.filter(ended_at__lte=until).order_by("ended_at").values_list("ended_at", flat=True)
    while times := [time for time in endings.filter(ended_at__gt=since)[:_BATCH] if time]:
        yield Table.objects.filter(ended_at__gt=since, ended_at__lte=times[-1]), times[-1]
        since = times[-1]


def _seats_that_count(tables: QuerySet[Table]) -> QuerySet[Seat]:
    fair = tables.filter(status=Status.FINISHED, assisted=False, practice=False)
    return Seat.objects.filter(table__in=fair, player__isnull=False, player__deleted_at=None)


def _worked_out(seats: QuerySet[Seat]) -> dict[int, OwnGame]:
    """By seat id. No card is replayed: the snapshot has the score sheet, and the log says who sat there."""
    wanted = _by_table(seats.values_list("table", "pk", "number"))
    if not wanted:
        return {}
    bots = _by_table(Seat.objects.filter(table__in=wanted).values_list("table", "side", "player", "bot"))
    seatings = Move.objects.filter(table__in=wanted, kind=Kind.SEAT).exclude(text="")
    had_a_bot = set(seatings.values_list("table", "seat").order_by())
    games = {}
    for table_id, options, snapshot in Table.objects.filter(pk__in=wanted).values_list("pk", "rules", "snapshot"):
        try:
            game = load_game(stored_rules(options), snapshot)
            for pk, seat in wanted[table_id]:
                own_side = game.rules.side_of(seat)
                opponents = ["" if player else bot for side, player, bot in bots[table_id] if side != own_side]
                played = _hands_played(table_id, seat) if (table_id, seat) in had_a_bot else range(len(game.sheet))
                games[pk] = own_game(game, seat, played, opponents)
        except Error:
            raise  # the database's, which a later try may not meet
        except Exception:  # one bad game must not hold up all that follow it, or an upgrade
            logger.exception("Cannot count table %s", table_id)
    return games


def _by_table(rows: Iterable[tuple[Any, ...]]) -> dict[str, list[Any]]:
    grouped = defaultdict(list)
    for table_id, *rest in rows:
        grouped[table_id].append(rest)
    return grouped


def _hands_played(table_id: str, seat: int) -> list[int]:
    """The places on the score sheet of the hands in which no bot moved for the seat."""
    moves = Q(kind=Kind.ACTION) & (Q(seat=seat, by=By.BOT) | Q(text=str(MISDEAL)))
    is_own: list[bool] = []
    for kind, text in Move.objects.filter(moves | Q(kind=Kind.DEAL), table=table_id).values_list("kind", "text"):
        if kind == Kind.DEAL:
            is_own.append(True)
        elif text == str(MISDEAL):
            is_own.pop()
        else:
            is_own[-1] = False
    return [place for place, own in enumerate(is_own) if own]


def _store(games: dict[int, OwnGame]) -> list[Feat]:
    counts = [SeatCounts(seat_id=pk, **game.counts._asdict()) for pk, game in games.items()]
    feats = [Feat(seat_id=pk, name=name) for pk, game in games.items() for name in earned_in(game)]
    if counts:
        with transaction.atomic():
            SeatCounts.objects.bulk_create(counts, ignore_conflicts=True)
            Feat.objects.bulk_create(feats, ignore_conflicts=True)
    return feats
