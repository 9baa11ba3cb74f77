from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Schema

from games.players.web.api import anyone, caller
from leagues.ratings.web.api import Window
from leagues.tournaments.access import find, listed_for
from leagues.tournaments.models import Entry, EntryStatus, Game, Outcome, Tournament
from leagues.tournaments.queries import entries_of

router = Router(tags=["tournaments"])


class TournamentName(Schema):
    id: str
    name: str
    format: str
    status: str


class TournamentGame(Schema):
    round: int
    sides: list[str]
    winner: str | None
    table: str | None


class TournamentResults(TournamentName):
    entries: list[str]
    champion: str | None
    games: list[TournamentGame]


@router.get("tournaments", response=list[TournamentName], auth=anyone)
def tournaments(request: HttpRequest, window: Query[Window]) -> list[Tournament]:
    """The public ones, the latest start first."""
    return list(listed_for(None).order_by("-starts_at", "pk")[window.rows()])


@router.get("tournaments/{slug:tournament_id}", response=TournamentResults, auth=anyone)
def tournament(request: HttpRequest, tournament_id: str) -> dict[str, Any]:
    """Its games are in the order that they began. Byes are not listed."""
    found = find(caller(request), tournament_id)
    games = list(found.games.exclude(outcome=Outcome.BYE))  # before the entries, so that each game's are among them
    entries = entries_of(found)
    return {
        **{name: getattr(found, name) for name in TournamentName.model_fields},
        "entries": [entry.name for entry in entries.values() if entry.seed or entry.status == EntryStatus.ENTERED],
        "champion": next((entry.name for entry in entries.values() if entry.place == 1), None),
        "games": [_game(game, entries) for game in games],
    }


def _game(game: Game, entries: dict[int, Entry]) -> dict[str, Any]:
    sides = [" & ".join(entries[pk].name for pk in side) for side in game.sides]
    winner = None if game.winner is None else sides[game.winner]
    return {"round": game.round, "sides": sides, "winner": winner, "table": game.table_id}
