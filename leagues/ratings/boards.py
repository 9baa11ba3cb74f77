"""The leaderboards: taking each day's snapshot, and reading it."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import RowNumber
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import NotFound
from games.players.models import Player
from leagues.ratings import ledger, scale, voiding
from leagues.ratings.models import Board, Place, Pool, Rating

IDLE_AFTER = timedelta(days=30)


def take_snapshots() -> list[Board]:
    """Today's board for every pool, in place of any taken earlier today."""
    ledger.rate_ended_games()
    voiding.replay_to_the_end()  # or a void game would count on the boards for a day
    now = timezone.now()
    return [_take_snapshot(pool, now) for pool in Pool]


def snapshots_due() -> bool:
    return Board.objects.filter(pool__in=Pool.values, date=timezone.localdate()).count() < len(Pool)


def next_snapshot_at() -> datetime | None:
    """None when one is overdue, and so about to be taken."""
    if snapshots_due():
        return None
    return timezone.make_aware(datetime.combine(timezone.localdate() + timedelta(days=1), time.min))


def pool_named(slug: str) -> Pool:
    if slug not in Pool.values:
        raise NotFound(_("There is no such leaderboard. They are: %(slugs)s.") % {"slugs": ", ".join(Pool.values)})
    return Pool(slug)


def first_pool_for(viewer: Player | None) -> str:
    """The board to open on: where the viewer last played, or else the first that has anyone on it."""
    if viewer and (rating := viewer.ratings.order_by("-played_at").first()):
        return rating.pool
    return next((pool for pool in Pool if places_on(latest_board(pool)).exists()), Pool.PEOPLE)


def latest_board(pool: str, until: date = date.max) -> Board | None:
    return Board.objects.filter(pool=pool, date__lte=until).order_by("-date").first()


def board_before(board: Board) -> Board | None:
    return latest_board(board.pool, board.date - timedelta(days=1))


def places_on(board: Board | None) -> QuerySet[Place]:
    """Someone banned or deleted since the snapshot is hidden at once, and each `shown_rank` below closes the gap."""
    numbered = _shown(board).annotate(shown_rank=Window(RowNumber(), order_by="rank"))
    return numbered.select_related("player").order_by("rank")


def leading_places(count: int) -> list[Place]:
    """In one query, from the fullest of the latest boards."""
    latest = Board.objects.filter(date__gte=timezone.localdate() - timedelta(days=1))
    fullest = latest.alias(size=Count("places")).order_by("-date", "-size", "pk").values("pk")[:1]
    places = Place.objects.filter(board=Subquery(fullest), player__is_active=True)
    return list(places.select_related("player", "board").order_by("rank")[:count])


def place_of(player: Player, board: Board | None) -> Place | None:
    """Filtering `places_on` for the player would number them first of one."""
    down_to_it = _shown(board).filter(rank__lte=OuterRef("rank")).values("board").annotate(count=Count("pk"))
    return _shown(board).filter(player=player).annotate(shown_rank=Subquery(down_to_it.values("count"))).first()


def _shown(board: Board | None) -> QuerySet[Place]:
    return board.places.filter(player__is_active=True) if board else Place.objects.none()


@transaction.atomic
def _take_snapshot(pool: str, now: datetime) -> Board:
    ledger.lock(pool)
    board, _created = Board.objects.get_or_create(pool=pool, date=timezone.localdate(now))
    last_order = _shown(board_before(board)).order_by("rank").values_list("player", flat=True)
    last_ranks = {player_id: rank for rank, player_id in enumerate(last_order, 1)}
    active = Rating.objects.filter(
        pool=pool, played_at__gt=now - IDLE_AFTER, player__is_active=True, player__is_guest=False
    )
    ranked = sorted(active, key=lambda it: (scale.is_provisional(it.games), -it.rating, -it.games, it.player_id))
    board.places.all().delete()
    places = []
    for rank, it in enumerate(ranked, 1):
        gained = last_ranks[it.player_id] - rank if it.player_id in last_ranks else None
        places.append(
            Place(board=board, player_id=it.player_id, rank=rank, rating=it.shown, games=it.games, movement=gained)
        )
    Place.objects.bulk_create(places, batch_size=2000)
    return board
