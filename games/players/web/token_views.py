from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.live.refusals import Refused
from games.players.accounts.identity import logged_in
from games.players.accounts.tokens import create_named_token


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the token is for"), max_length=60)


@login_required
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    player, secret = logged_in(request), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            secret, form = create_named_token(player, form.cleaned_data["name"]), TokenForm()
        except Refused as refusal:
            form.add_error("name", str(refusal))
    return render(request, "players/tokens.html", {"form": form, "secret": secret, "tokens": player.tokens.all()})


@login_required
@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    logged_in(request).tokens.filter(pk=pk).delete()
    return redirect("tokens")
