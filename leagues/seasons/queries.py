"""Queries that fetch what names and results need, in a number of steps that does not grow with the league."""

from django.db.models import Prefetch, Q, QuerySet

from games.players.models import Player
from leagues.seasons.models import Entry, Fixture, League, Member, Place, RoundStatus, Season, SeasonStatus


def named_entries() -> QuerySet[Entry]:
    members = Member.objects.select_related("player", "invited")
    return Entry.objects.select_related("division").prefetch_related(Prefetch("members", members))


def named_fixtures() -> QuerySet[Fixture]:
    places = Place.objects.select_related("member__player", "member__invited", "substitute")
    return Fixture.objects.select_related("round__season__league", "division").prefetch_related(
        Prefetch("places", places), Prefetch("places__entry", named_entries())
    )


def published_fixtures() -> QuerySet[Fixture]:
    return named_fixtures().exclude(round__status=RoundStatus.DRAFT).order_by("round__number", "pk")


def fixtures_of(player: Player) -> QuerySet[Fixture]:
    own = Place.objects.filter(Q(substitute=player) | Q(substitute=None, member__player=player))
    return published_fixtures().filter(pk__in=own.values("fixture")).order_by("round__play_by", "pk")


def current_season(league: League) -> Season | None:
    """The latest season in play, or else the latest of all."""
    return league.seasons.filter(status=SeasonStatus.RUNNING).last() or league.seasons.last()
