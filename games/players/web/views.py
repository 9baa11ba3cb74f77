from copy import copy

from allauth.account.internal.flows.reauthentication import raise_if_reauthentication_required
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.live.htmx import HtmxRequest
from games.live.refusals import BadRequest, Refused
from games.players.accounts import blocks
from games.players.accounts.erasure import erase
from games.players.accounts.export import json_of
from games.players.accounts.identity import account_holder, current_player, player_or_new_guest
from games.players.models import Block, Notice, Player
from games.players.notices import mark_read
from games.players.web.account_views import never_resumed
from games.players.web.downloads import Download
from games.players.web.forms import DeleteAccountForm, PreferencesForm, SettingsForm
from games.players.web.paging import page_of
from games.players.web.throttling import rate_limited


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        form = SettingsForm(instance=current_player(request) or Player(is_guest=True))
    else:
        # A copy, because a form writes to its instance even when it is not valid.
        form = SettingsForm(request.POST, instance=copy(player_or_new_guest(request)))
        if form.is_valid():
            form.save()
            messages.success(request, _("Your settings are saved."))
            return redirect("settings")
    blocked = Block.objects.filter(blocker=form.instance.pk).select_related("blocked").order_by("-id")
    return render(request, "players/settings.html", {"form": form, "blocks": page_of(request, blocked)})


@require_POST
def preferences(request: HtmxRequest) -> HttpResponse:
    form = PreferencesForm(request.POST, instance=copy(player_or_new_guest(request)))
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise BadRequest(f"{form[name].label}: {errors[0]}")
    form.save()
    if request.htmx:
        return HttpResponse(_("Saved"))
    messages.success(request, _("Your settings are saved."))
    return redirect_back(request, "settings")


@require_safe
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    page = page_of(request, player.notices.all() if player else Notice.objects.none())
    mark_read(page)
    return render(request, "players/notices.html", {"notices": page})


@require_POST
def block(request: HttpRequest, player_id: int) -> HttpResponse:
    other = get_object_or_404(Player, pk=player_id, deleted_at=None)
    player = player_or_new_guest(request)
    try:
        blocks.block(player, other)
        messages.success(request, _("You have blocked %(name)s. They are not told.") % {"name": other.name})
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect_back(request, "settings")


@require_POST
def unblock(request: HttpRequest, player_id: int) -> HttpResponse:
    other = get_object_or_404(Player, pk=player_id)
    if player := current_player(request):
        blocks.unblock(player, other)
        messages.success(request, _("You have unblocked %(name)s.") % {"name": other.name})
    return redirect_back(request, "settings")


@rate_limited("downloads", "downloads-address", methods=("GET", "HEAD"))
@require_safe
@never_cache
def download(request: HttpRequest) -> HttpResponseBase:
    if (player := account_holder(request)) is None:
        return _no_account(request)
    return Download(request, json_of(player), "spades-data.json", "application/json")


@rate_limited("logins-address")
@never_resumed
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    if (player := account_holder(request)) is None:
        return _no_account(request)
    if player == request.user:  # with a password, the form asks for that
        raise_if_reauthentication_required(request, app="allauth.account")
    form = DeleteAccountForm(request.POST if request.method == "POST" else None, player=player)
    if not form.is_valid():
        return render(request, "players/delete.html", {"form": form})
    erase(player)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")


def redirect_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """To the form's `next`, if that is a path on this site."""
    path = request.POST.get("next", "")
    is_ours = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return redirect(path if is_ours else fallback)


def _no_account(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("This browser has no account. Log in first."))
    return redirect("account_login")
