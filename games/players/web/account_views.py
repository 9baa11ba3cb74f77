"""allauth's views, where the site's differ. One that both changes an account and sends e-mail does both, or neither."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views
from allauth.account.models import EmailConfirmationHMAC
from allauth.core import ratelimit
from allauth.core.exceptions import ReauthenticationRequired
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.players.accounts.bans import ban_sentence
from games.players.accounts.identity import account_holder


def never_resumed(view: Callable[..., Any]) -> Callable[..., Any]:
    """allauth would keep a late form in the session, passwords and all, and send it after a code, even months on."""

    @wraps(view)
    def page(request: HttpRequest) -> Any:
        try:
            return view(request)
        except ReauthenticationRequired:
            if request.method != "POST":
                raise
            messages.error(request, _("That page was open for too long, so nothing has changed yet."))
            return redirect(request.path)

    return page


class SignupView(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        # Hashing is slow on purpose, and on SQLite a transaction holds up every move. The adapter stores it.
        form.password_hash = make_password(form.cleaned_data.pop("password1"))
        # A try that was rolled back has been counted, and allauth would skip this one's e-mail.
        ratelimit.clear(self.request, action="confirm_email", key=form.cleaned_data["email"].lower())
        with transaction.atomic():
            return super().form_valid(form)


class EmailView(views.EmailView):  # type: ignore[misc]
    @transaction.atomic
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        sends = request.POST.keys() & {"action_add", "action_send"}
        address = request.POST.get("email", "").strip().lower()
        if sends and not ratelimit.consume(request, action="confirm_email", key=address, dry_run=True):
            # allauth would send nothing, and say nothing.
            messages.error(request, _("A link has only just been sent to that address. Try again in three minutes."))
            return redirect("account_email")
        return super().post(request, *args, **kwargs)


class ConfirmEmailView(views.ConfirmEmailView):  # type: ignore[misc]
    """Only the member may confirm, or a link that reached a stranger would make the stranger's mailbox a way in."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        confirmation = EmailConfirmationHMAC.from_key(kwargs["key"])
        if confirmation and confirmation.email_address.user == request.user:
            return super().post(request, *args, **kwargs)
        return redirect(request.path)


class InactiveView(views.AccountInactiveView):  # type: ignore[misc]
    """Where a code or Google leads someone who may not log in."""

    def get_context_data(self, **kwargs: Any) -> Any:
        holder = account_holder(self.request)
        return super().get_context_data(**kwargs, ban=ban_sentence(holder) if holder and holder.is_banned else "")
