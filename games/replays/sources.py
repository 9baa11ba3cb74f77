"""What the viewer shows: a table of this site, or an uploaded record."""

import json
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.replays.models import Upload
from games.replays.timeline import Moment, moments_of_record, moments_of_table
from games.tables.models import Table
from games.tables.storage.log import record_of
from games.tables.storage.secrecy import require_released

_KEPT = 8  # games. Each is thousands of objects, which lengthen the pauses for collecting garbage
_recent: OrderedDict[object, list[Moment]] = OrderedDict()
_lock = Lock()


@dataclass(frozen=True)
class Source:
    id: str
    url: str
    record: Callable[[], Any]
    moments: Callable[[], list[Moment]]
    is_upload: bool = False


def find_source(game_id: str, uploaded: bool) -> Source:
    if uploaded:
        upload = get_object_or_404(Upload, pk=game_id)
        record = json.loads(upload.record)
        url = reverse("upload-replay", args=[game_id])
        return Source(game_id, url, lambda: record, lambda: _cached(url, lambda: moments_of_record(record)), True)

    table = get_object_or_404(Table, pk=game_id)
    require_released(table)
    # Names are part of the key, since a player can be renamed or deleted after the game.
    key = (table.pk, table.version, *table.seats.values_list("player__username", "player__guest_name"))
    url = reverse("replay", args=[game_id])
    return Source(game_id, url, lambda: record_of(table), lambda: _cached(key, lambda: moments_of_table(table)))


def _cached(key: object, build: Callable[[], list[Moment]]) -> list[Moment]:
    """Stepping asks for the same game many times over."""
    with _lock:
        moments = _recent.pop(key, None)
    if moments is None:
        moments = build()
    with _lock:
        _recent[key] = moments
        while len(_recent) > _KEPT:
            _recent.popitem(last=False)
    return moments
