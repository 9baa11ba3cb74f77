"""Changing what is on a sheet: a hand, the score, the dealer, the names and the rules."""

from typing import Any

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.live.htmx import HtmxRequest
from games.live.refusals import NotFound
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet, SheetHand
from games.sheets.totals import add_up
from games.sheets.web.answers import back_to, for_keepers, posted, was_written
from games.sheets.web.hand_forms import AdjustmentForm, CorrectionForm
from games.sheets.web.sheet_forms import AmendForm, EventSheetForm

_a_form = require_http_methods(["GET", "HEAD", "POST"])


@_a_form
@for_keepers
def correct(request: HtmxRequest, keeper: Player, sheet: Sheet, position: int) -> HttpResponse:
    hand, before, _after, counts = keeping.row_at(add_up(sheet), position)
    if not isinstance(hand, SheetHand):
        raise NotFound(_("That is not a hand."))
    title = _("Correct hand %(number)d") % {"number": len(before.sheet) + 1} if counts else _("Correct a hand")
    form = CorrectionForm(posted(request), sheet, before, hand)
    return _fill_in(request, keeper, form, "sheets/forms/correction.html", title=title, hand=hand)


@_a_form
@for_keepers
def adjust(request: HtmxRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    form = AdjustmentForm(posted(request), sheet)
    return _fill_in(request, keeper, form, "sheets/forms/adjustment.html", title=_("Adjust a score"))


def _fill_in(
    request: HtmxRequest, keeper: Player, form: CorrectionForm | AdjustmentForm, fields: str, **context: Any
) -> HttpResponse:
    if was_written(form, lambda: form.write(keeper)):
        return back_to(request, form.sheet)
    context |= {"sheet": form.sheet, "form": form, "fields": fields}
    return render(request, fields if request.htmx else "sheets/change.html", context)


@require_POST
@for_keepers
def set_removed(request: HtmxRequest, keeper: Player, sheet: Sheet, position: int, removed: bool) -> HttpResponse:
    keeping.set_removed(keeper, sheet, position, removed)
    return back_to(request, sheet)


@_a_form
@for_keepers
def choose_dealer(request: HtmxRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sheets/dealer.html", {"sheet": sheet})
    seats = {str(seat): seat for seat in range(len(sheet.names))}
    keeping.set_dealer(keeper, sheet, seats.get(request.POST.get("seat", ""), -1))
    return back_to(request, sheet)


@_a_form
@for_keepers
def amend(request: HtmxRequest, keeper: Player, sheet: Sheet) -> HttpResponse:
    data, typed = posted(request), request.GET.dict()
    form = EventSheetForm(data, sheet, typed) if sheet.event_url else AmendForm(data, sheet, typed, keeper)
    if was_written(form, lambda: _amend(keeper, form)):
        return back_to(request, sheet)
    return render(request, "sheets/edit.html", {"sheet": sheet, "form": form})


@transaction.atomic
def _amend(keeper: Player, form: EventSheetForm) -> None:
    keeping.amend(keeper, form.sheet, form.names(), form.cleaned_data["renege_penalty"], *form.named_rules())
    if isinstance(form, AmendForm):
        form.save_if_named(keeper)
