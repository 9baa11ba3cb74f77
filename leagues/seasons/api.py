from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema

from games.live.refusals import NotFound
from games.players.web.api import anyone, caller
from leagues.ratings.web.api import Window
from leagues.seasons.access import visible_leagues
from leagues.seasons.models import League
from leagues.seasons.queries import current_season
from leagues.seasons.standings import Row, standings

router = Router(tags=["leagues"])


class LeagueName(Schema):
    slug: str
    name: str


class Standing(Schema):
    division: str = Field(alias="entry.division.name")
    rank: int
    name: str = Field(alias="entry.name")
    played: int
    wins: int
    draws: int
    losses: int
    withdrawn: bool = Field(alias="entry.is_withdrawn")
    decided_by: str | None = Field(alias="line.decided_by")


@router.get("leagues", response=list[LeagueName], auth=anyone)
def leagues(request: HttpRequest, window: Query[Window]) -> list[League]:
    return list(visible_leagues(caller(request))[window.rows()])


@router.get("leagues/{slug:slug}/standings", response=list[Standing], auth=anyone)
def league_standings(request: HttpRequest, slug: str, window: Query[Window]) -> list[Row]:
    """The current season, division by division."""
    if (league := visible_leagues(caller(request)).filter(slug=slug).first()) is None:
        raise NotFound(_("There is no such league."))
    season = current_season(league)
    return [row for rows in standings(season).values() for row in rows][window.rows()] if season else []
