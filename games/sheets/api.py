from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.decorators import decorate_view
from pydantic import StrictInt

from games.engine import RefusedRules, parse_new_rules
from games.engine.records.written import Penalty
from games.live.refusals import BadRequest
from games.players.models import Player
from games.players.web.api import anyone, bearer, caller
from games.players.web.throttling import rate_limited
from games.sheets import keeping
from games.sheets.models import Sheet, as_calls
from games.sheets.totals import add_up

router = Router(tags=["sheets"], auth=bearer)

Count = Annotated[StrictInt, Field(ge=-1000, le=1000)]


class NewSheet(Schema):
    rules: dict[str, Any] | str = Field("classic", description="A preset's name, or an object of `preset` and options.")
    players: list[str] = Field(max_length=8, description="A name a seat, clockwise.")
    renege_penalty: Penalty = Penalty.TRICKS


class NewHand(Schema):
    hand: StrictInt = Field(description="Its number, from 0.")
    bids: list[str | None] = Field(max_length=8, examples=[["3", "nil", "4", "5"]])
    tricks: list[Count | None] = Field(max_length=8, description="Where a side bid no nil, all may be at one seat.")
    reneged: tuple[StrictInt, StrictInt] | None = Field(None, description="The side that did, and the side wronged.")


class ScoredHand(Schema):
    bids: list[str | None]
    tricks: list[int]
    points: list[int]


class SheetScores(Schema):
    id: str
    players: list[str]
    hands: list[ScoredHand]
    totals: list[int]
    bags: list[int]
    over: bool
    winner: int | None


@router.post("sheets", response=SheetScores)
@decorate_view(rate_limited("sheets-address"))
def new_sheet(request: HttpRequest, body: NewSheet) -> dict[str, Any]:
    """A score sheet for a game of real cards. The caller keeps it."""
    try:
        rules = parse_new_rules(body.rules)
    except RefusedRules as error:
        raise BadRequest(str(error)) from error
    return _scores(keeping.start(_keeper(request), rules, body.players, body.renege_penalty))


@router.post("sheets/{slug:sheet_id}/hands", response=SheetScores)
def add_hand(request: HttpRequest, sheet_id: str, body: NewHand) -> dict[str, Any]:
    """409: not the next hand. 422: impossible, with the reason. 403: not the keeper."""
    sheet = keeping.find(sheet_id)
    keeping.add_hand(_keeper(request), sheet, body.hand, body.bids, body.tricks, body.reneged)
    return _scores(sheet)


@router.get("sheets/{slug:sheet_id}", response=SheetScores, auth=anyone)
def read_sheet(request: HttpRequest, sheet_id: str) -> dict[str, Any]:
    """Anyone who has its id may read it. `totals` include any adjustments, which no hand's `points` do."""
    return _scores(keeping.find(sheet_id))


def _keeper(request: HttpRequest) -> Player:
    player = caller(request)
    assert player is not None
    return player


def _scores(sheet: Sheet) -> dict[str, Any]:
    game = add_up(sheet).game
    return {
        "id": sheet.pk,
        "players": sheet.names,
        "hands": [
            {"bids": as_calls(hand.bids), "tricks": hand.tricks, "points": [side.points for side in hand.sides]}
            for hand in game.sheet
        ],
        **game.standing._asdict(),
        "over": game.outcome is not None,
        "winner": game.outcome and game.outcome.winner,
    }
