"""Starting a sheet, and the list of those that the visitor keeps."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.live.htmx import HtmxRequest
from games.players.accounts.identity import current_player
from games.players.models import Player
from games.players.web.paging import page_of
from games.players.web.throttling import rate_limited
from games.sheets import starting
from games.sheets.models import Sheet
from games.sheets.totals import add_up
from games.sheets.web import wording
from games.sheets.web.answers import again_as_a_guest, for_keepers, posted
from games.sheets.web.sheet_forms import NewSheetForm

_LISTED = 10


@rate_limited("sheets-address")
@require_http_methods(["GET", "HEAD", "POST"])
def new_sheet(request: HtmxRequest) -> HttpResponse:
    player = current_player(request)
    form = NewSheetForm(posted(request), player, request.GET.dict())
    if not form.is_valid():
        kept = _kept_by(request, player) if player and not request.htmx else {}
        return render(request, "sheets/new.html", {"form": form, **kept})
    if player is None:
        return again_as_a_guest(request)
    return redirect(_start(player, form))


@rate_limited("sheets-address")
@require_POST
@for_keepers
def play_again(request: HttpRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    return redirect(starting.play_again(keeper, sheet))


@transaction.atomic
def _start(keeper: Player, form: NewSheetForm) -> Sheet:
    rules, penalty, dealer = (form.cleaned_data[name] for name in ("rules", "renege_penalty", "dealer"))
    sheet = starting.start_once(keeper, rules, form.names(), penalty, dealer, form.rules_name())
    form.save_if_named(keeper)
    return sheet


def _kept_by(request: HttpRequest, player: Player) -> dict[str, Any]:
    page = page_of(request, player.sheets.order_by("-changed_at").prefetch_related("hands", "adjustments"), _LISTED)
    return {"page": page, "kept": [_in_brief(sheet) for sheet in page]}


def _in_brief(sheet: Sheet) -> dict[str, Any]:
    game = add_up(sheet).game
    scores = list(zip(sheet.side_names, game.standing.totals, strict=True))
    return {"sheet": sheet, "title": wording.title_of(sheet), "scores": scores, "outcome": game.outcome}
