"""A hall's numbered tables, and the games that wait for one."""

from collections.abc import Iterable
from datetime import timedelta

from leagues.pairing.states import State
from leagues.tournaments.models import Game, Tournament
from leagues.tournaments.queries import unfinished


def waiting(games: Iterable[Game]) -> list[Game]:
    """In the order that they will be given tables: the earliest round first, as the most games wait on it."""
    return sorted(
        (it for it in games if it.state != State.FINAL and not it.table_number), key=lambda it: (it.round, it.pk)
    )


def give_tables(tournament: Tournament) -> None:
    games = list(unfinished(tournament))
    free = sorted(set(range(1, tournament.hall_tables + 1)) - {game.table_number for game in games})
    called = waiting(games)[: len(free)]
    for game, number in zip(called, free, strict=False):
        game.table_number = number
    start_clocks(tournament, called)


def start_clocks(tournament: Tournament, games: list[Game]) -> None:
    """An arena has one clock for all."""
    is_timed = tournament.minutes and not tournament.closes
    for game in games:
        game.deadline = tournament.own_time() + timedelta(minutes=tournament.minutes) if is_timed else None
    Game.objects.bulk_update(games, ["table_number", "deadline"])
