"""Where the site meets allauth's Google provider.

A Google account leads only to the member who registered with it or connected it, never to one with the same address.
"""

import logging
from time import time
from typing import Any, NoReturn

from allauth.account.internal.flows.reauthentication import is_reauthentication_required
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _, gettext_lazy

from games.players.accounts import addresses
from games.players.models import Player

logger = logging.getLogger(__name__)

_TIME_TO_CHOOSE_A_NAME = 15 * 60  # or the next person at a shared computer could finish registering


class GoogleAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "no_password": gettext_lazy("Set a password first, so that you can still log in.")
    }

    def get_provider(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        # Not an installed app, or every process would import `requests` as it starts.
        from allauth.socialaccount.providers.google.provider import GoogleProvider

        keys = SocialApp(provider="google", client_id=settings.GOOGLE_CLIENT_ID, secret=settings.GOOGLE_CLIENT_SECRET)
        return GoogleProvider(request, app=keys)

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        """This is the last step before allauth stores whatever Google has said."""
        address = {"email": data.get("email", "")}
        sociallogin.account.extra_data = address
        return super().populate_user(request, sociallogin, address)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        sociallogin.token = None  # or it would wait in the session while a name is chosen
        if sociallogin.state.get("process") == AuthProcess.CONNECT:
            if isinstance(request.user, Player):
                _check_connecting(request, request.user, sociallogin)
        elif not sociallogin.is_existing:
            _check_newcomer(request, sociallogin)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, extra_context: Any = None
    ) -> None:
        state = extra_context.get("state")
        if state is None and request.user.is_authenticated:  # they have gone Back
            raise ImmediateHttpResponse(redirect("home"))
        if error == AuthError.CANCELLED:
            _stop(request, "canceled", state)
        if state is not None:
            logger.warning("A login with Google failed: %.300r", exception or request.GET.get("error"))
        _stop(request, "failed", state or {}, status=400)


def is_stale(sociallogin: SocialLogin) -> bool:
    return bool(time() > sociallogin.state["until"])


def _vouched_address(sociallogin: SocialLogin) -> str:
    return next((address.email.lower() for address in sociallogin.email_addresses if address.verified), "")


def _check_newcomer(request: HttpRequest, sociallogin: SocialLogin) -> None:
    """A member with no password needs a confirmed address of their own, for codes."""
    address = _vouched_address(sociallogin)
    if not address or address != sociallogin.user.email.lower():
        _stop(request, "unconfirmed", sociallogin.state)
    if addresses.holders_of(address).exists():
        _stop(request, "taken", sociallogin.state, address=address)
    sociallogin.state["until"] = time() + _TIME_TO_CHOOSE_A_NAME


def _check_connecting(request: HttpRequest, member: Player, sociallogin: SocialLogin) -> None:
    # allauth would keep the connection waiting, and make it whenever the member next gave their password.
    if is_reauthentication_required(request, app="allauth.socialaccount"):
        messages.error(request, _("That took too long, so Google was not connected. Try again."))
        raise ImmediateHttpResponse(redirect("socialaccount_connections"))
    if member.email and _vouched_address(sociallogin) == member.email.lower():
        addresses.confirm_own(member)
    # Or whoever registered with another's address would still get in after its owner had reset the password.
    if not addresses.has_confirmed(member):
        messages.error(request, _("Confirm your e-mail address first, and then connect Google."))
        raise ImmediateHttpResponse(redirect("account_email"))


def _stop(request: HttpRequest, reason: str, state: dict[str, Any], status: int = 200, address: str = "") -> NoReturn:
    context = {"reason": reason, "next": state.get("next"), "address": address}
    raise ImmediateHttpResponse(render(request, "socialaccount/stopped.html", context, status=status))
