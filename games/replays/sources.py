"""What the viewer shows: a table of this site, or an uploaded record."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.replays.models import Review, Upload
from games.replays.timeline import Moment, moments_of_record, moments_of_table
from games.tables.models import Table
from games.tables.storage.log import record_of
from games.tables.storage.results import is_void
from games.tables.storage.secrecy import may_replay, require_released, secrets_released

_KEPT = 4  # games of each kind. Each is thousands of objects, which lengthen the pauses for collecting garbage


@dataclass(frozen=True)
class Source:
    id: str
    url: str
    record: Callable[[], Any]
    moments: Callable[[], list[Moment]]
    is_upload: bool = False
    is_void: bool = False
    is_held: bool = False  # only its own player sees it yet, and its `record` refuses
    own_seat: int | None = None  # the viewer's
    is_private: bool = True  # a link's preview may say nothing of it


def find_source(game_id: str, uploaded: bool, viewer_id: int | None = None) -> Source:
    """Only a page that a solo player may see before the table's secrets are released names its viewer."""
    if uploaded:
        upload = get_object_or_404(Upload, pk=game_id)
        url = reverse("upload-replay", args=[game_id])
        return Source(game_id, url, lambda: json.loads(upload.record), lambda: _uploaded(upload.record), True)

    table = get_object_or_404(Table.objects.annotate(is_void=is_void()), pk=game_id)
    if not may_replay(table, viewer_id):
        require_released(table)
    return Source(
        game_id,
        reverse("replay", args=[game_id]),
        lambda: record_of(table),
        partial(_played, table, _key(table)),
        is_void=table.is_void,  # type: ignore[attr-defined]
        is_held=not secrets_released(table),
        is_private=not (secrets_released(table) and table.spectators and (table.public or not table.event_label)),
        own_seat=table.seats.filter(player=viewer_id).values_list("number", flat=True).first() if viewer_id else None,
    )


def moments_to_judge(review: Review) -> list[Moment]:
    """For the worker, which shows them to nobody. Whoever asked for the review was allowed to see them."""
    if review.table is None:
        return find_source(str(review.upload_id), uploaded=True).moments()
    return _played(review.table, _key(review.table))


def _key(table: Table) -> object:
    return (table.version, *table.seats.values_list("player__username", "player__guest_name"))


@lru_cache(_KEPT)
def _uploaded(record: str) -> list[Moment]:
    return moments_of_record(json.loads(record))


@lru_cache(_KEPT)
def _played(table: Table, key: object) -> list[Moment]:
    """Stepping asks for one game many times. `key` has the names, as a player can be renamed or deleted afterwards."""
    return moments_of_table(table, even_if_held=True)
