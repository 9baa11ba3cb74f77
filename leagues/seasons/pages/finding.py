"""Finding what a page is about. A private league, and a draft, look to outsiders as if they did not exist."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.players.accounts.identity import current_player
from leagues.seasons.access import can_see, organises
from leagues.seasons.models import Fixture, RoundStatus

M = TypeVar("M", bound=Model)


def find(request: HttpRequest, rows: type[M] | QuerySet[M], **lookup: Any) -> M:
    found: Any = get_object_or_404(rows, **lookup)
    player = current_player(request)
    is_draft = isinstance(found, Fixture) and found.round.status == RoundStatus.DRAFT
    if not (organises if is_draft else can_see)(player, found.league):
        raise Http404
    return found  # type: ignore[no-any-return]
