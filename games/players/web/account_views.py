"""Those of allauth's views that both change an account and send e-mail: they do both, or neither."""

from typing import Any

from allauth.account import views
from allauth.core import ratelimit
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _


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
