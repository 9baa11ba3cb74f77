"""Importing a roster: choose a file, check the preview, import."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Refused
from games.players.accounts.identity import logged_in
from games.players.web.throttling import rate_limited
from leagues.rosters import RosterRow
from leagues.seasons.access import require_organiser
from leagues.seasons.entries import importing
from leagues.seasons.models import Season
from leagues.seasons.pages.entry_forms import RosterForm
from leagues.seasons.pages.finding import find
from leagues.seasons.pages.roster_encoding import EncodingForm

_ROSTER_SALT = "roster-preview"


@rate_limited("uploads", "uploads-address")
@login_required
def import_roster(request: HttpRequest, pk: int) -> HttpResponse:
    """The preview carries the rows that it showed, signed, so exactly those are imported and nothing waits on disk."""
    season = find(request, Season, pk=pk)
    require_organiser(logged_in(request), season.league)
    context: dict[str, Any] = {"season": season, "form": RosterForm()}
    try:
        if "rows" in request.POST:
            importing.import_roster(logged_in(request), season, _previewed_rows(request.POST["rows"]))
            messages.success(request, _("The roster is in, and the invitations are on their way."))
            return redirect("season-entries", season.pk)
        if request.method == "POST":
            form = context["form"] = _sent_form(request)
            is_read = form.is_valid()
            context["encoding_form"] = EncodingForm.for_file(form.content, form.encoding)
            if is_read:
                rows = form.cleaned_data["file"]
                context["preview"] = importing.entries_in(season, rows)
                context["rows"] = signing.dumps(rows, salt=_ROSTER_SALT, compress=True)
    except Refused as refusal:
        context["refusal"] = refusal
    return render(request, "seasons/roster.html", context)


def _sent_form(request: HttpRequest) -> RosterForm:
    """With the file just chosen, or with the last one again in another encoding."""
    if "content" not in request.POST:
        return RosterForm(request.POST, request.FILES)
    again = EncodingForm(request.POST)
    if not again.is_valid():
        raise _stale_preview()
    files = MultiValueDict({"file": [again.cleaned_data["content"]]})
    return RosterForm({}, files, encoding=again.cleaned_data["encoding"])


def _previewed_rows(signed: str) -> list[RosterRow]:
    try:
        return [RosterRow(*row) for row in signing.loads(signed, salt=_ROSTER_SALT)]
    except signing.BadSignature as error:
        raise _stale_preview() from error


def _stale_preview() -> BadRequest:
    return BadRequest(_("That preview is no longer valid. Choose the file again."))
