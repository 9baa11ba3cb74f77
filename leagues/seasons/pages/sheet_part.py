"""The part of a score sheet's page in which its result is sent and confirmed."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.live.htmx import HtmxRequest
from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts.identity import current_player
from games.players.models import Player
from leagues.pairing.states import State
from leagues.seasons.pages.finding import find
from leagues.seasons.queries import named_fixtures
from leagues.seasons.results import sheets
from leagues.seasons.results.reports import Progress
from leagues.seasons.verdicts import result_text

Buttons = Mapping[str, Callable[[str], None]]  # each is given the stamp of the score that was shown with it


def press(request: HtmxRequest, buttons: Buttons) -> str:
    """It returns why the button was refused, for the part to say: htmx shows nothing of an error's page."""
    if request.method != "POST":
        return ""
    try:
        if (button := buttons.get(request.POST.get("do", ""))) is None:
            raise BadRequest(_("That is not one of this page's buttons."))
        button(request.POST.get("shown", ""))
    except Refused as refusal:
        if not request.htmx:
            raise
        return str(refusal)
    return ""


def show(request: HtmxRequest, template: str, progress: Progress | None, refusal: str, **context: Any) -> HttpResponse:
    """With no `progress` there is no such game, or none that this visitor may see."""
    if progress and progress.state == State.FINAL and progress.result:
        is_as_wished = request.POST.get("do") != "dispute" and request.POST.get("shown") == progress.result.stamp
        refusal = "" if is_as_wished else refusal  # as after a second tap
    return render(request, template, {"it": progress, "refusal": refusal, "part_url": request.path, **context})


@never_cache
def of_a_match(request: HtmxRequest, pk: int) -> HttpResponse:
    template, player = "seasons/parts/match_sheet.html", current_player(request)
    try:
        fixture = find(request, named_fixtures(), pk=pk)
    except Http404:
        if not request.htmx:
            raise
        return show(request, template, None, "")
    buttons: Buttons = {
        "send": lambda shown: sheets.send(_playing(player), fixture, shown),
        "confirm": lambda shown: sheets.confirm(_playing(player), fixture, shown),
    }
    refusal = press(request, buttons)
    ruling = "" if fixture.is_pending else result_text(fixture)
    return show(request, template, sheets.progress(player, fixture), refusal, fixture=fixture, ruling=ruling)


def _playing(player: Player | None) -> Player:
    if player is None:
        raise Forbidden(_("You are not playing in this match."))
    return player
