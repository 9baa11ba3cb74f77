"""What takes away from a game's winner: it may have been voided, or someone may have left it.

These are conditions for queries, so that a list and its filters agree.
"""

from django.db.models import Q
from django.dispatch import Signal

from games.tables.models import Table
from games.tables.signals import leavers_requested, void_games_requested


def is_void() -> Q:
    """Of a table."""
    return _any_of(void_games_requested)


def has_left() -> Q:
    """Of a seat at a table that has ended: a bot was holding it at the end, or its event says so."""
    return Q(player__isnull=False) & ~Q(bot="") | _any_of(leavers_requested)


def _any_of(signal: Signal) -> Q:
    return Q(Q(pk__in=[]), *(answer for _receiver, answer in signal.send(Table)), _connector=Q.OR)
