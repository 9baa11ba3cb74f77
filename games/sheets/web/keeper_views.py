"""Who keeps a sheet: the keeper's link, taking it back, and giving the sheet up."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.live.links import is_local, link_for_others
from games.players.accounts.identity import current_player
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet
from games.sheets.web.answers import again_as_a_guest, for_keepers

_a_form = require_http_methods(["GET", "HEAD", "POST"])


@_a_form
@for_keepers
def keepers(request: HttpRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    if request.method == "POST":
        keeping.take_back(keeper, sheet)
        messages.success(request, _("Only you keep this score now. The old link no longer works."))
        return redirect("sheet-keepers", sheet.pk)
    link = link_for_others(request, reverse("sheet-key", args=[sheet.pk, sheet.key]))
    others = sheet.keepers.exclude(pk=keeper.pk)
    context = {"sheet": sheet, "link": link, "link_is_local": is_local(link), "others": others}
    return render(request, "sheets/keepers.html", context)


@never_cache
@_a_form
def take_up(request: HttpRequest, sheet_id: str, key: str) -> HttpResponse:
    response = _follow_link(request, keeping.find(sheet_id), key)
    # No Referer then holds the key. Under no-referrer a browser would send `Origin: null`, and fail the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _follow_link(request: HttpRequest, sheet: Sheet, key: str) -> HttpResponse:
    if keeping.keeps(player := current_player(request), sheet):
        return redirect(sheet)
    keeping.require_key(sheet, key)
    if request.method != "POST":  # messengers fetch links, so a GET only asks
        return render(request, "sheets/key.html", {"sheet": sheet})
    if player is None:
        return again_as_a_guest(request)
    keeping.take_up(player, sheet, key)
    return redirect(sheet)


@_a_form
@for_keepers
def give_up(request: HttpRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sheets/delete.html", {"sheet": sheet, "is_shared": sheet.keepers.count() > 1})
    keeping.give_up(keeper, sheet)
    messages.success(request, _("That sheet is gone from your list."))
    return redirect("new-sheet")
