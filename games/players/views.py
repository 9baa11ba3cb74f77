from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.players.forms import SettingsForm
from games.players.identity import current_player, player_or_new_guest
from games.players.models import Player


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
    return render(request, "players/settings.html", {"form": form})
