"""Lists of tournaments, each in a fixed number of queries."""

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.players.models import Player
from leagues.seasons.access import own_leagues
from leagues.tournaments.access import listed_for
from leagues.tournaments.models import Admission, Entrant, Entry, EntryStatus, Status, Tournament
from leagues.tournaments.queries import with_names

_START = F("starts_at") + F("lost")


def on_now(viewer: Player | None) -> QuerySet[Tournament]:
    return _rows(viewer).filter(status=Status.RUNNING).order_by("-is_entered", "-started_at", "pk")


def coming(viewer: Player | None) -> QuerySet[Tournament]:
    return _rows(viewer).filter(status=Status.OPEN).alias(expected=_START).order_by("expected", "pk")


def finished(viewer: Player | None) -> QuerySet[Tournament]:
    champions = Prefetch("entries", with_names(Entry.objects.filter(place=1)), to_attr="champions")
    return _rows(viewer).filter(status=Status.FINISHED).prefetch_related(champions).order_by("-ended_at", "pk")


def next_for(viewer: Player | None) -> Tournament | None:
    """One that they are playing in, or else the next to start that is meant for them."""
    joined = own_leagues(viewer)
    is_meant = ~Q(admission=Admission.LEAGUE) | Q(league__in=joined)
    live = _rows(viewer).filter(Q(status=Status.RUNNING, is_entered=True) | (Q(status=Status.OPEN) & is_meant))
    live = live.filter(hall_tables=0)  # a hall has no set start, and nobody enters it here
    return live.alias(expected=_START).order_by(F("started_at").desc(nulls_last=True), "expected", "pk").first()


def won_by(player: Player, viewer: Player | None) -> QuerySet[Entry]:
    won = Entry.objects.filter(place=1, entrants__player=player, tournament__status=Status.FINISHED)
    listed = won.filter(tournament__in=listed_for(viewer)).select_related("tournament")
    return with_names(listed).order_by("-tournament__ended_at")


def _rows(viewer: Player | None) -> QuerySet[Tournament]:
    places = Entrant.objects.filter(tournament=OuterRef("pk"))
    present = places.filter(Q(entry__status=EntryStatus.ENTERED) | Q(entry__seed__isnull=False))
    counted = present.order_by().values("tournament")
    own = places.filter(player=viewer).exclude(entry__status=EntryStatus.REMOVED)
    return (
        listed_for(viewer)
        .select_related("league")
        .annotate(
            player_count=Coalesce(Subquery(counted.annotate(count=Count("pk")).values("count")), 0),
            is_entered=Exists(own) if viewer else Value(False),
        )
    )
