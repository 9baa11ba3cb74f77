"""Queries that fetch what names and results need, in a number of steps that does not grow with the league."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import F, Prefetch, Q, QuerySet

from games.players.models import Player
from leagues.pairing.matching import Sides
from leagues.seasons.models import Entry, Fixture, League, Member, Outcome, Place, RoundStatus, Season, SeasonStatus


class Result(NamedTuple):
    """A fixture as plain values, for reading a whole season: 128 pairs play 8,128, which are too many for models."""

    fixture: int
    round: int
    division: int
    sides: Sides
    outcome: str
    shown_points: list[int] | None
    winner: int | None
    margins: list[int] | None
    is_held: bool = False  # its duplicate round is open, so it shows nothing and counts for nothing yet


def named_entries() -> QuerySet[Entry]:
    members = Member.objects.select_related("player", "invited")
    return Entry.objects.select_related("division").prefetch_related(Prefetch("members", members))


def named_fixtures() -> QuerySet[Fixture]:
    places = Place.objects.select_related("member__player", "member__invited", "substitute", "former_player")
    return Fixture.objects.select_related("round__season__league", "division").prefetch_related(
        Prefetch("places", places), Prefetch("places__entry", named_entries())
    )


def published_fixtures() -> QuerySet[Fixture]:
    return named_fixtures().exclude(round__status=RoundStatus.DRAFT).order_by("round__number", "pk")


def fixtures_of(player: Player) -> QuerySet[Fixture]:
    places = Place.objects.order_by().values("fixture")
    todays = Q(former_name="") | Q(fixture__outcome=Outcome.PENDING)
    # With OR in place of the union, the database reads every place of every league.
    own = places.filter(substitute=player).union(places.filter(todays, substitute=None, member__player=player))
    return published_fixtures().filter(pk__in=own).order_by("round__play_by", "pk")


def results_of(season: Season, fixtures: QuerySet[Fixture]) -> list[Result]:
    """Some of a season's fixtures, round by round."""
    found = fixtures.filter(round__season=season).order_by("round__number", "division__level", "pk")
    rows = list(found.values_list("pk", "round", "division", "outcome", "points", "winner", "margins"))
    held = {round_.pk for round_ in season.rounds.all() if round_.hides_points} if season.duplicate_hands else ()
    sides = _sides(season, found)
    return [
        Result(pk, round_, division, sides[pk], outcome, None, None, None, is_held=True)
        if round_ in held
        else Result(pk, round_, division, sides[pk], outcome, points, winner, margins)
        for pk, round_, division, outcome, points, winner, margins in rows
        if pk in sides  # or it was deleted between the queries
    ]


def _sides(season: Season, fixtures: QuerySet[Fixture]) -> dict[int, Sides]:
    places = Place.objects.filter(fixture__in=fixtures).order_by("seat")
    if season.entry_size > 1:
        places = places.filter(seat=F("side"))  # the partner's seat names the same entry
    found: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for fixture, side, entry in places.values_list("fixture", "side", "entry"):
        if side < len(sides := found[fixture]):
            sides[side] += (entry,)
        else:
            sides.append((entry,))
    return {fixture: tuple(sides) for fixture, sides in found.items()}


def current_season(league: League) -> Season | None:
    """The latest season in play, or else the latest of all."""
    return league.seasons.filter(status=SeasonStatus.RUNNING).last() or league.seasons.last()
