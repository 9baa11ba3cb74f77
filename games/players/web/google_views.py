"""Logging in with Google. The routes are the same on every site, and answer only where it has keys."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from allauth.account.decorators import reauthentication_required
from allauth.socialaccount import forms, views
from allauth.socialaccount.internal.flows.signup import clear_pending_signup, get_pending_signup
from csp.decorators import csp_update
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.forms import HiddenInput
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from games.players.accounts.google import is_stale
from games.players.web.account_forms import Registering
from games.players.web.account_views import never_resumed
from games.players.web.throttling import rate_limited

View = Callable[..., Any]


def may_lead_to_google(view: View) -> View:
    """For a page with the button. Browsers hold a form's redirects to the page's `form-action` too."""

    @wraps(view)
    def page(request: HttpRequest) -> Any:
        if not settings.GOOGLE_SIGN_IN:
            return view(request)
        google = urlsplit(settings.SOCIALACCOUNT_PROVIDERS["google"]["AUTHORIZE_URL"])
        return csp_update({"form-action": [f"{google.scheme}://{google.netloc}"]})(view)(request)

    return page


def _needs_keys(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest) -> Any:
        if not settings.GOOGLE_SIGN_IN:
            raise Http404
        return view(request)

    return page


@_needs_keys
@require_POST
@rate_limited("logins-address")
def leave(request: HttpRequest) -> Any:
    from allauth.socialaccount.providers.google.views import oauth2_login  # see GoogleAdapter.get_provider

    return oauth2_login(request)


@_needs_keys
@require_GET
@never_cache
def come_back(request: HttpRequest) -> Any:
    from allauth.socialaccount.providers.google.views import oauth2_callback

    return oauth2_callback(request)


class NameForm(Registering, forms.SignupForm):  # type: ignore[misc]
    taken = _("An account already has this address. Log in to it, and connect Google there.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].disabled = True  # it is the one that Google vouches for
        self.fields["email"].widget = HiddenInput()

    def clean(self) -> Any:
        for error in self.errors.pop("email", ()):  # Django would call it a hidden field's
            self.add_error(None, error)
        return super().clean()


class NameView(views.SignupView):  # type: ignore[misc]
    form_class = NameForm

    def dispatch(self, request: HttpRequest) -> Any:
        if (pending := get_pending_signup(request)) and is_stale(pending):
            clear_pending_signup(request)
            messages.error(request, _("That took too long. Continue with Google again."))
        return super().dispatch(request)

    @transaction.atomic
    def form_valid(self, form: NameForm) -> Any:
        return super().form_valid(form)


choose_name = _needs_keys(rate_limited("sign-ups-address")(NameView.as_view()))
_connections = reauthentication_required(may_lead_to_google(views.connections), app="allauth.socialaccount")
connections = _needs_keys(login_required(never_resumed(_connections)))
