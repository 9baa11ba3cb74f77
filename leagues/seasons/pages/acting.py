"""The pages on which something is done."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _, gettext_lazy

from games.live.refusals import Forbidden, Refused, TooMany
from games.players.accounts.identity import current_player, logged_in
from games.players.models import Player
from games.players.web.throttling import count_request
from leagues.seasons import setup
from leagues.seasons.access import can_see, require_organiser, require_staff
from leagues.seasons.club.running import require_may_start
from leagues.seasons.entries import invitations
from leagues.seasons.models import EntryStatus, League, Member, Season
from leagues.seasons.pages.entry_forms import JoiningForm
from leagues.seasons.pages.finding import find
from leagues.seasons.pages.league_forms import LeagueForm
from leagues.seasons.pages.steps import ORGANISER_STEPS, STAFF_STEPS, STEPS, Step, sign_up

_WELCOMES: dict[str, Any] = {
    EntryStatus.ACTIVE: gettext_lazy("You are in."),
    EntryStatus.WAITING: gettext_lazy("You are on the waiting list, and will be told if a place comes free."),
    EntryStatus.APPLIED: gettext_lazy("Your entry now awaits an organizer's approval."),
    EntryStatus.WITHDRAWN: gettext_lazy("Your entry has withdrawn."),
}


@login_required
def take_step(
    request: HttpRequest, name: str, pk: int, template: str = "seasons/step.html", back: str = "", **context: Any
) -> HttpResponse:
    if name not in STEPS:
        raise Http404
    subject: Any = find(request, STEPS[name].model, pk=pk)
    if name in ORGANISER_STEPS:
        require_organiser(logged_in(request), subject.league)
    elif name in STAFF_STEPS:
        require_staff(logged_in(request))
    return _form_page(request, STEPS[name], subject, template, back, context)


@login_required
def new_league(request: HttpRequest) -> HttpResponse:
    require_may_start(logged_in(request))
    return _form_page(request, Step(League, _("Create a league"), _start_league, LeagueForm), League())


def join_by_link(request: HttpRequest, token: str) -> HttpResponse:
    season = get_object_or_404(Season, invite_token=token)
    _require_not_hidden(request, season.league)
    if not request.user.is_authenticated:
        return render(request, "seasons/invitation.html", {"season": season})
    return _form_page(request, replace(STEPS["sign-up"], run=partial(sign_up, by_link=True)), season)


def invitation(request: HttpRequest, token: str) -> HttpResponse:
    member = get_object_or_404(Member, token=token)
    _require_not_hidden(request, member.league)
    if member.player and member.player == current_player(request):
        return redirect(member.season)
    sent = request.POST if request.method == "POST" else None
    form = JoiningForm(sent, subject=member, actor=logged_in(request)) if request.user.is_authenticated else None
    if form is not None and form.is_valid():
        invitations.accept(form.actor, member)
        form.save_zone()
        messages.success(request, _WELCOMES[member.entry.status])
        return redirect(member.season)
    if member.player:
        raise Refused(_("This invitation has already been used."))
    return render(request, "seasons/invitation.html", {"season": member.season, "member": member, "form": form})


def _start_league(actor: Player, league: League, form: LeagueForm) -> None:
    setup.start_league(actor, form.league(), form.cleaned_data.get("organisers", ()))


def _require_not_hidden(request: HttpRequest, league: League) -> None:
    """A link opens a private league to an outsider, but not a hidden one."""
    if league.is_hidden and not can_see(current_player(request), league):
        raise Http404


def _form_page(
    request: HttpRequest,
    step: Step,
    subject: Any,
    template: str = "seasons/step.html",
    back: str = "",
    context: dict[str, Any] | None = None,
) -> HttpResponse:
    actor, shown = logged_in(request), {"step": step, "subject": subject, **(context or {})}
    if request.method != "POST":
        form = step.form(subject=subject, actor=actor, initial=request.GET.dict())
    elif (form := step.form(request.POST, subject=subject, actor=actor)).is_valid():
        try:
            count_request(request, *step.rate_limits)
            destination = step.run(actor, subject, form)
        except Forbidden:
            raise
        except TooMany as refusal:
            form.add_error(None, str(refusal))
            response = render(request, template, shown | {"form": form}, status=refusal.status)
            response["Retry-After"] = refusal.retry_after
            return response
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if not can_see(actor, subject.league):  # they have just left a private league
                return redirect("leagues")
            return redirect(back or destination or subject)
    return render(request, template, shown | {"form": form})
