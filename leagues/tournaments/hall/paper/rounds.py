"""What is pinned up where there is no bracket: the standings, and who plays whom at which table."""

from itertools import groupby
from math import inf
from typing import NamedTuple

from leagues.tournaments.live.board import Standings, board
from leagues.tournaments.live.parts import Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import Tie, tie
from leagues.tournaments.models import Game


class Round(NamedTuple):
    number: int
    games: list[tuple[Game, Tie]]


def standings(reading: Reading) -> tuple[Part, ...]:
    """There are none before the draw."""
    return next((part.inside for part in board(reading, None).inside if isinstance(part, Standings)), ())


def rounds(reading: Reading) -> list[Round]:
    """The newest first, and in each the games that are still to be played."""
    games = sorted(reading.games, key=lambda it: (-it.round, it.meeting.is_over, it.table_number or inf))
    return [
        Round(number, [(game, tie(reading, game, game.key)) for game in of_round])
        for number, of_round in groupby(games, lambda game: game.round)
    ]
