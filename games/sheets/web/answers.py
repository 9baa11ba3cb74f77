"""What a sheet's views share. Each serves htmx, which can send a lost request again, and a plain form too."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from games.live.htmx import HtmxRequest
from games.live.refusals import Forbidden, NotFound, Refused
from games.players.accounts.identity import current_player, player_or_new_guest
from games.sheets import keeping
from games.sheets.models import Sheet

View = Callable[..., HttpResponse]


def for_keepers(view: View) -> View:
    """The view is given the keeper and the sheet, in place of its id."""

    @never_cache
    @wraps(view)
    def checked(request: HtmxRequest, sheet_id: str, **arguments: Any) -> HttpResponse:
        sheet, player = keeping.find(sheet_id), current_player(request)
        try:
            keeping.require_keeper(player, sheet)
            return view(request, player, sheet, **arguments)
        except Forbidden as refusal:
            if not request.htmx:
                raise
            messages.error(request, str(refusal))  # htmx shows nothing of an error status
            return back_to(request, sheet)

    return checked


def back_to(request: HtmxRequest, sheet: Sheet) -> HttpResponse:
    return HttpResponseClientRedirect(sheet.get_absolute_url()) if request.htmx else redirect(sheet)


def was_written(form: forms.Form, write: Callable[[], object]) -> bool:
    """A refusal goes on the form, so that it is shown with what was typed."""
    try:
        if form.is_valid():
            write()
    except (Forbidden, NotFound):
        raise
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return form.is_valid()


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def again_as_a_guest(request: HttpRequest) -> HttpResponse:
    """The cookie goes first, or a double tap could leave the sheet with a guest that no browser is."""
    player_or_new_guest(request)
    return HttpResponseRedirect(request.path, preserve_request=True)
