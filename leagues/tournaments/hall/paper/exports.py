"""A tournament in a spreadsheet, whether it is played in a hall or online."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from leagues.pairing.events import Format
from leagues.pairing.showings import Mark
from leagues.seasons.results.spreadsheets import as_csv
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import EntryStatus, Game


def games_csv(reading: Reading) -> bytes:
    header = ["round", "game", "table"]
    header += [f"{column}_{side}" for side in (1, 2) for column in ("side", "players", "points")]
    numbers = Bracket(reading).numbers if reading.tournament.is_knockout and reading.games else {}
    games = sorted(reading.games, key=lambda game: (game.round, numbers.get(game.key, 0)))
    rows = ([game.round, numbers.get(game.key), game.table_number, *_result(reading, game)] for game in games)
    return as_csv([[*header, "winner", "outcome"], *rows])


def _result(reading: Reading, game: Game) -> Iterator[object]:
    for _side, entries, points in zip_longest(range(2), game.sides, game.points):
        yield from (reading.name_of(entries or ()), _players(reading, entries or ()), points)
    yield None if game.winner is None else reading.name_of(game.sides[game.winner])
    yield game.outcome or game.state


def standings_csv(reading: Reading) -> bytes:
    header = ["place", "name", "players", "seed", "status"]
    header += ["wins", "ties", "losses", "points", "difference", "total_score"]
    undrawn = (
        [None, entry.name, _players(reading, [pk]), None, entry.status, *[None] * 6]
        for pk, entry in reading.entries.items()
        if entry.status == EntryStatus.ENTERED
    )
    return as_csv([header, *_standings(reading), *undrawn])


def _standings(reading: Reading) -> Iterator[list[object]]:
    """A knockout has no places until it is over."""
    event = reading.event
    for rank, line in enumerate(sorted(event.standings, key=lambda it: reading.entries[it.entry].place or 0), 1):
        entry = reading.entries[line.entry]
        yield [
            entry.place if event.format.is_knockout else rank,
            *(entry.name, _players(reading, [entry.pk]), entry.seed, entry.status),
            *map(line.count, (Mark.WIN, Mark.DRAW, Mark.LOSS)),
            line.arena_points if event.format is Format.ARENA else line.score,
            *(line.difference, line.scored),
        ]


def _players(reading: Reading, entries: Iterable[int]) -> str:
    return " & ".join(entrant.name for pk in entries for entrant in reading.entries[pk].entrants.all())
