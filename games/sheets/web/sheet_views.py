"""A sheet's page, and the pad on it where a keeper enters the hand in play."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.engine import Game
from games.live.htmx import HtmxRequest
from games.live.links import is_local, link_for_others
from games.players.accounts.identity import current_player
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet
from games.sheets.totals import add_up
from games.sheets.web.answers import for_keepers, was_written
from games.sheets.web.hand_forms import BidsForm, BooksForm
from games.sheets.web.parts import parts_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def sheet_page(request: HtmxRequest, sheet_id: str) -> HttpResponse:
    if request.method == "POST":
        return _enter(request, sheet_id)
    sheet = keeping.find(sheet_id)
    return _show(request, sheet, keeping.keeps(current_player(request), sheet))


@for_keepers
def _enter(request: HtmxRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    form = (BidsForm if request.POST.get("part") == BidsForm.part else BooksForm)(
        request.POST, sheet, add_up(sheet).game
    )
    if not was_written(form, lambda: form.write(keeper)):
        return _show(request, sheet, is_keeper=True, refused=form)
    return _show(request, sheet, is_keeper=True) if request.htmx else redirect(sheet)


def _show(
    request: HtmxRequest, sheet: Sheet, is_keeper: bool, refused: BidsForm | BooksForm | None = None
) -> HttpResponse:
    totals, link = add_up(sheet), link_for_others(request, sheet.get_absolute_url())
    context = {
        "sheet": sheet,
        "is_keeper": is_keeper,
        "parts": parts_of(sheet, totals, is_keeper),
        "form": is_keeper and (refused or _next_form(sheet, totals.game, request.GET.get("change") == "bids")),
        "link": link,
        "link_is_local": is_local(link),
    }
    return render(request, "sheets/answer.html" if request.htmx else "sheets/sheet.html", context)


def _next_form(sheet: Sheet, game: Game, is_changing_bids: bool) -> BidsForm | BooksForm | None:
    if game.outcome:
        return None
    has_bids = game.bids_itself or (sheet.bids and not is_changing_bids)
    return (BooksForm if has_bids else BidsForm)(None, sheet, game)
