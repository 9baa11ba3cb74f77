"""Importing a roster into a season."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.players.accounts.identity import logged_in
from games.players.web.throttling import rate_limited
from leagues.seasons.access import require_organiser
from leagues.seasons.entries import importing
from leagues.seasons.models import Season
from leagues.seasons.pages.finding import find
from leagues.seasons.pages.roster.step import roster_step


@rate_limited("uploads", "uploads-address")
@login_required
def import_roster(request: HttpRequest, pk: int) -> HttpResponse:
    season = find(request, Season, pk=pk)
    require_organiser(logged_in(request), season.league)
    check = partial(importing.check_entries, season)
    roster = roster_step(request, entry_size=season.entry_size, sends_invitations=True, check=check)
    if roster.confirmed:
        with roster.showing_refusal():
            importing.import_entries(logged_in(request), season, roster.confirmed)
            messages.success(request, _("The roster is in. Everyone with an e-mail address is being invited."))
            return redirect("season-entries", season.pk)
    return render(request, "seasons/roster.html", {"season": season, "roster": roster})
