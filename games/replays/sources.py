"""What the viewer shows: a table of this site, or an uploaded record."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.replays.models import Upload
from games.replays.timeline import Moment, moments_of_record, moments_of_table
from games.tables.models import Table
from games.tables.storage.log import record_of
from games.tables.storage.results import is_void
from games.tables.storage.secrecy import require_released

_KEPT = 4  # games of each kind. Each is thousands of objects, which lengthen the pauses for collecting garbage


@dataclass(frozen=True)
class Source:
    id: str
    url: str
    record: Callable[[], Any]
    moments: Callable[[], list[Moment]]
    is_upload: bool = False
    is_void: bool = False


def find_source(game_id: str, uploaded: bool) -> Source:
    if uploaded:
        upload = get_object_or_404(Upload, pk=game_id)
        url = reverse("upload-replay", args=[game_id])
        return Source(game_id, url, lambda: json.loads(upload.record), lambda: _uploaded(upload.record), True)

    table = get_object_or_404(Table.objects.annotate(is_void=is_void()), pk=game_id)
    require_released(table)
    key = (table.version, *table.seats.values_list("player__username", "player__guest_name"))
    url = reverse("replay", args=[game_id])
    return Source(game_id, url, lambda: record_of(table), lambda: _played(table, key), is_void=table.is_void)  # type: ignore[attr-defined]


@lru_cache(_KEPT)
def _uploaded(record: str) -> list[Moment]:
    return moments_of_record(json.loads(record))


@lru_cache(_KEPT)
def _played(table: Table, key: object) -> list[Moment]:
    """Stepping asks for one game many times. `key` has the names, as a player can be renamed or deleted afterwards."""
    return moments_of_table(table)
