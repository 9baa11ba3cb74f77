"""Puts the accounts that `meetings` picks out into the staff's queue."""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from hashlib import sha1

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.tables.models import Seat, Status, Table
from leagues.moderation.meetings import Circle, Meeting, Pair, circles, pairs_of
from leagues.moderation.models import Report, Topic
from leagues.ratings.models import Pool, RatedGame

WINDOW = timedelta(days=30)
QUIET = timedelta(days=180)  # after staff close a flag. On a small site everyone meets everyone
_GAMES_ATTACHED = 20


def raise_flags() -> None:
    now = timezone.now()
    for circle in circles(_meetings(now - WINDOW), _known_pairs(now - QUIET)):
        with suppress(IntegrityError):  # another run has just raised it
            _raise(circle)


def _meetings(since: datetime) -> list[Meeting]:
    """Newest first. Rated games are between two sides, whose seats alternate."""
    games = RatedGame.objects.filter(table__status=Status.FINISHED, table__ended_at__gte=since).exclude(pool=Pool.BOTS)
    sides: dict[str, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    seats = Seat.objects.filter(table__in=games.values("table"), player__isnull=False, player__deleted_at=None)
    for table_id, number, player_id in seats.values_list("table_id", "number", "player_id"):
        sides[table_id][number % 2].add(player_id)
    return [
        Meeting(table_id, tuple(map(frozenset, sides[table_id])), arranged=pool == Pool.PAIRS)
        for table_id, pool in games.order_by("-table__ended_at").values_list("table_id", "pool")
    ]


def _known_pairs(closed_since: datetime) -> set[Pair]:
    flags = Report.objects.filter(Q(closed_at=None) | Q(closed_at__gte=closed_since), topic=Topic.MEETINGS)
    return {
        pair
        for flag in flags.prefetch_related("players")
        for pair in pairs_of(player.pk for player in flag.players.all())
    }


@transaction.atomic
def _raise(circle: Circle) -> None:
    text = _("These accounts met in %(games)d rated games in %(days)d days.")
    flag = Report.objects.create(
        topic=Topic.MEETINGS,
        text=text % {"games": len(circle.table_ids), "days": WINDOW.days},
        flag_key=sha1(str(sorted(circle.players)).encode(), usedforsecurity=False).hexdigest(),
    )
    flag.players.add(*circle.players)
    flag.tables.set(Table.objects.filter(pk__in=circle.table_ids[:_GAMES_ATTACHED]))
