"""Tournaments with real cards, in a few words. Pairs are called T1, T2 and so on, by seed."""

from leagues.tournaments.hall import directing, entries, results
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.hall.results import Result
from leagues.tournaments.queries import entries_of, unfinished
from leagues.tournaments.running.tables import waiting
from tests.leagues.tournaments.builders import hosted, team


def pair(number):
    return Names([f"A{number}", f"B{number}"], f"T{number}")


def hall(format_="single", pairs=4, tables=2, **settings):
    """Its entries are in, and the draw has yet to be made."""
    tournament = hosted(format_, hall_tables=tables, **settings)
    listed = [pair(number) for number in range(1, pairs + 1)]
    if format_ == "mixer":
        listed = [Names([name]) for names in listed for name in names.people]
    entries.add(tournament.host, tournament, listed)
    return tournament


def drawn(*args, **settings):
    tournament = hall(*args, **settings)
    directing.make_the_draw(tournament.host, tournament)
    return tournament


def under_way(director):
    """With a game over, a game at a table, and a link for volunteers."""
    tournament = drawn(host=director)
    win(tournament, "T1")
    directing.set_volunteers(director, tournament, True)
    return tournament


def _title(tournament, game):
    return " ".join(entries_of(tournament)[pk].name for pk in game.meeting.entries)


def at_tables(tournament):
    """By table number, as "T1 T4"."""
    return {it.table_number: _title(tournament, it) for it in unfinished(tournament).exclude(table_number=None)}


def up_next(tournament):
    return [_title(tournament, game) for game in waiting(unfinished(tournament))]


def last_game_of(tournament, name):
    pk = team(tournament, name).pk
    return [game for game in tournament.games.all() if pk in game.meeting.entries][-1]


def win(tournament, *names):
    """It returns the last of their games."""
    for name in names:
        game = last_game_of(tournament, name)
        result = Result(winner=game.meeting.pair.index(team(tournament, name).pk))
        assert results.enter_round(tournament.host, tournament, {game.pk: result}) == {}
    return game
