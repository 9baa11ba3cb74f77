from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from leagues.ratings import boards
from leagues.ratings.models import Place, Pool

router = Router(tags=["leaderboards"])


class Window(Schema):
    limit: int = Field(100, ge=1, le=1_000_000, description="At most 1,000 are returned.")
    offset: int = Field(0, ge=0, le=1_000_000_000)

    def rows(self) -> slice:
        return slice(self.offset, self.offset + min(self.limit, 1000))


class Leaderboard(Schema):
    slug: str
    name: str


class Ranking(Schema):
    rank: int
    name: str = Field(alias="player.name")
    rating: int
    games: int
    provisional: bool
    movement: int | None

    @staticmethod
    def resolve_rank(place: Any) -> int:
        return int(place.shown_rank)


@router.get("leaderboards", response=list[Leaderboard], auth=None)
def leaderboards(request: HttpRequest, window: Query[Window]) -> list[Leaderboard]:
    return [Leaderboard(slug=pool.value, name=str(pool.label)) for pool in Pool][window.rows()]


@router.get("leaderboards/{slug}", response=list[Ranking], auth=None)
def leaderboard(request: HttpRequest, slug: str, window: Query[Window]) -> list[Place]:
    """The latest nightly rankings, best first. Provisional players follow the established ones."""
    return list(boards.places_on(boards.latest_board(boards.pool_named(slug)))[window.rows()])
