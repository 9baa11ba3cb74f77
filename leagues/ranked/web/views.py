from collections.abc import Callable
from functools import wraps
from typing import Any, cast
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from games.live.htmx import HtmxRequest
from games.live.refusals import Refused
from games.players.models import Player
from games.players.preferences import zone_choices
from games.players.web.throttling import rate_limited
from games.tables.state import TableState
from leagues.ranked import activity, challenges, partners, queueing
from leagues.ranked.web.consumers import refresh_pages_of
from leagues.ranked.web.forms import AnswerForm, BotsForm, InvitationForm, InviteForm, QueueForm, read
from leagues.ranked.web.fragments import elsewhere, offers, pages


@require_safe
@never_cache
def ranked(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, Player):
        return render(request, "ranked/register.html", {"offers": offers()} | _activity(request))
    parts = pages([request.user.pk])[request.user.pk]
    return render(request, "ranked/ranked.html", {"parts": parts, "levels": queueing.bot_levels()} | _activity(request))


@require_safe
def busy_hours(request: HttpRequest) -> HttpResponse:
    """A part of the queue's page, again in the device's `zone`."""
    return render(request, "ranked/activity.html", _activity(request))


def _activity(request: HttpRequest) -> dict[str, Any]:
    wanted = getattr(request.user, "time_zone", "") or request.GET.get("zone", "")
    zone = wanted if wanted and wanted in zone_choices() else "UTC"
    hours = activity.busy_hours(ZoneInfo(zone))
    tallest = max(hours.games) or 1
    return {
        "waits": activity.recent_waits(),
        "hours": hours,
        "bars": [(hour, games, 100 - 100 * games // tallest) for hour, games in enumerate(hours.games)],
        "zone_name": zone.rpartition("/")[2].replace("_", " "),
        "guesses_zone": not wanted and hours.busiest is not None,
    }


@require_safe
@never_cache
def call(request: HttpRequest) -> HttpResponse:
    """The part that static/js/queue_call.js adds to any other page of someone who is queueing."""
    if not isinstance(request.user, Player):
        return HttpResponse(status=204)
    return render(request, "ranked/elsewhere/call.html", elsewhere(pages([request.user.pk])[request.user.pk]))


def command(act: Callable[[HttpRequest, Player], TableState | None]) -> Callable[[HttpRequest], HttpResponse]:
    """A member's button. It leads to the table if it started a game, and otherwise back to the queue's page."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest) -> HttpResponse:
        is_in_place = bool(cast(HtmxRequest, request).htmx)
        try:
            if isinstance(request.user, Player):
                if table := act(request, request.user):
                    response = redirect("table", table.id)
                    return HttpResponseClientRedirect(response.url) if is_in_place else response
                if is_in_place:
                    refresh_pages_of(request.user.pk)
                    return HttpResponse(status=204)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return HttpResponseClientRefresh() if is_in_place else redirect("ranked")

    return view


@command
def join(request: HttpRequest, player: Player) -> None:
    queueing.join(player, read(QueueForm, request.POST)["rule_set"])


@command
def cancel(request: HttpRequest, player: Player) -> None:
    queueing.cancel(player)


@command
def accept(request: HttpRequest, player: Player) -> TableState | None:
    return queueing.accept(player)


@rate_limited("tables", "tables-address")  # a rated table has no host to count it against
@command
def play_bots(request: HttpRequest, player: Player) -> TableState | None:
    chosen = read(BotsForm, request.POST)
    return queueing.play_bots(player, chosen["rule_set"], chosen["level"])


@rate_limited("tables-address")
@command
def pass_the_time(request: HttpRequest, player: Player) -> TableState:
    return queueing.pass_the_time(player)


@rate_limited("invitations")
@command
def invite(request: HttpRequest, player: Player) -> None:
    partners.invite(player, read(InviteForm, request.POST)["username"])


@command
def accept_invitation(request: HttpRequest, player: Player) -> None:
    partners.accept_invitation(player, read(InvitationForm, request.POST)["inviter"])


@command
def decline_invitation(request: HttpRequest, player: Player) -> None:
    partners.decline_invitation(player, read(InvitationForm, request.POST)["inviter"])


@command
def split_up(request: HttpRequest, player: Player) -> None:
    partners.split_up(player)


@command
def accept_challenge(request: HttpRequest, player: Player) -> None:
    challenges.accept(player, read(AnswerForm, request.POST)["challenge"])


@command
def end_challenge(request: HttpRequest, player: Player) -> None:
    challenges.end(player, read(AnswerForm, request.POST)["challenge"])
