"""A hall's sign-up sheet, pasted or uploaded."""

from collections.abc import Sequence

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.live.refusals import Refused
from games.players.accounts.identity import logged_in
from games.players.web.throttling import rate_limited
from leagues.rosters import Listed
from leagues.seasons.pages.roster.step import roster_step
from leagues.tournaments.changes import require_live
from leagues.tournaments.controls import Unconfirmed
from leagues.tournaments.hall import entries
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.hall.pages.desk import directed
from leagues.tournaments.models import Tournament

_MOST_NAMED = 5  # of those who were on the list already


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
@rate_limited("uploads", "uploads-address")
def sign_up_sheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = directed(request, tournament_id)
    require_live(tournament)
    roster = roster_step(request, entry_size=tournament.entry_size)
    if roster.confirmed:
        with roster.showing_refusal():
            messages.success(request, _add(request, tournament, roster.confirmed))
            return redirect("hall-desk", tournament.pk)
    return render(request, "tournaments/hall/desk/sign_up_sheet.html", {"tournament": tournament, "roster": roster})


def _add(request: HttpRequest, tournament: Tournament, sheet: Sequence[Listed]) -> str:
    """It returns what to tell the director."""
    listed = [Names([person.name for person in people], team) for team, people in sheet]
    try:
        repeated = entries.add(logged_in(request), tournament, listed)
    except Unconfirmed as warning:
        text = _("That would stop games that are at tables. Add them at the desk as walk-ins, which says which games.")
        raise Refused(text) from warning
    count = len(listed) - len(repeated)
    text = ngettext("Added %d entry.", "Added %d entries.", count) % count
    if not repeated:
        return text
    names = [" & ".join(it.people) for it in repeated[:_MOST_NAMED]] + ["…"] * (len(repeated) > _MOST_NAMED)
    return f"{text} {_('On the list already: %(names)s') % {'names': ', '.join(names)}}"
