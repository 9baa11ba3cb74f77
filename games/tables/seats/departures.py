"""Who left a game, read from its move log. What that costs them is for the ratings and the queue to say."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from games.engine import LOOK
from games.tables.models import By, Kind, Table
from games.tables.storage.log import history

# Coming back for the last trick must not wipe out an absence.
_MOST_MISSED_SHARE = 0.25
_ALWAYS_FORGIVEN = 14  # moves: a hand's worth


class Departure(NamedTuple):
    at: datetime
    was_behind: bool  # whether the seat's side then trailed on the score sheet


def leavers(table: Table) -> dict[int, Departure]:
    """By seat, the people who left a table that has ended.

    A leaver chose to leave, was still gone at the end, or had too many of their moves made for them. Someone whose
    connection dropped for a while, and who came back, is not one.
    """
    anyone_went = table.moves.filter(kind=Kind.SEAT, player__isnull=False).exclude(text="").exists()
    if not anyone_went and table.moves.filter(by=By.CLOCK).count() <= _ALWAYS_FORGIVEN:
        return {}  # most games, with no need to replay them
    return _from_history(table)


def _from_history(table: Table) -> dict[int, Departure]:
    chose: dict[int, Departure] = {}
    gone: dict[int, Departure] = {}
    first_missed: dict[int, Departure] = {}
    missing_since: dict[int, Departure] = {}
    moves: Counter[int] = Counter()
    missed: Counter[int] = Counter()

    for move, state in history(table):
        seat = move.seat
        if seat is None or not state.seats[seat].person:
            continue
        totals = state.game.standing.totals
        now = Departure(move.at, totals[state.rules.side_of(seat)] < max(totals))
        if move.kind == Kind.SEAT and move.text:
            gone.setdefault(seat, missing_since.get(seat, now))
            if move.by == By.PERSON:
                chose.setdefault(seat, now)
        elif move.kind == Kind.SEAT:
            gone.pop(seat, None)
        elif move.kind == Kind.ACTION and move.text != str(LOOK):
            moves[seat] += 1
            if move.by == By.CLOCK or state.seats[seat].bot:
                missed[seat] += 1
                first_missed.setdefault(seat, now)
                missing_since.setdefault(seat, now)
            else:
                missing_since.pop(seat, None)

    idled = {
        seat: departure
        for seat, departure in first_missed.items()
        if missed[seat] > max(_ALWAYS_FORGIVEN, _MOST_MISSED_SHARE * moves[seat])
    }
    return idled | gone | chose
