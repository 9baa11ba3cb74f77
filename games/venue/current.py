"""The settings as this process last read them. It needs no Redis, and outlasts an outage of the database."""

from math import inf
from time import monotonic

from django.db import transaction

from games.live.outages import OUTAGES, raise_unless_outage
from games.venue.models import ONLY_ROW, Venue

FRESH_SECONDS = 3  # how long a change takes to reach the other processes

_kept: Venue | None = None
_fresh_until = -inf


def venue() -> Venue:
    """Every thread shares it, so it is only for reading. It may ask the database: keep it off the event loop."""
    global _kept, _fresh_until
    if _kept is None or monotonic() >= _fresh_until:
        _fresh_until = monotonic() + FRESH_SECONDS  # first, so that other threads do not wait on the database too
        try:
            _kept = Venue.objects.defer("logo").first() or Venue()
        except OUTAGES as error:
            raise_unless_outage(error)
    return _kept or Venue()


def store(**columns: object) -> None:
    """Only these columns are written, so saving the banner cannot undo a switch that was made meanwhile."""
    Venue.objects.update_or_create(pk=ONLY_ROW, defaults=columns)
    _expire()
    transaction.on_commit(_expire)  # another thread may have read the old row again


def _expire() -> None:
    global _fresh_until
    _fresh_until = -inf
