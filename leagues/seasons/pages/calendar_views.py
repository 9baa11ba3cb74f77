"""A player's calendar feed, and the button that gives it a new address."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.players.accounts.identity import logged_in
from leagues.seasons.results import calendars


def calendar(request: HttpRequest, token: str) -> HttpResponse:
    if (player := calendars.calendar_owner(token)) is None:
        raise Http404
    return HttpResponse(calendars.calendar_of(player, request.build_absolute_uri), "text/calendar; charset=utf-8")


@require_POST
@login_required
def reset_calendar(request: HttpRequest) -> HttpResponse:
    calendars.reset_calendar_token(logged_in(request))
    messages.success(request, _("Your calendar feed has a new address. Subscribe to it again."))
    return redirect(reverse("leagues") + "#feed")
